#pragma once

// `animaudit completions`: a script that teaches a shell the commands and their flags.

#include <string>
#include <string_view>
#include <vector>

namespace animaudit::runner {

struct CommandOutline {
  struct Flag {
    std::string name;  ///< the long one, without its dashes
    std::string help;
    bool takes_value = false;
    std::vector<std::string> choices;  ///< empty if the value is free, and a file is then offered
  };

  std::string name;
  std::string help;
  std::vector<Flag> flags;
  std::vector<std::string> choices;  ///< for its argument; empty if that is a path
};

/// `shell` is bash, zsh or fish.
std::string completion_script(std::string_view shell, const std::vector<CommandOutline>& commands);

}  // namespace animaudit::runner
