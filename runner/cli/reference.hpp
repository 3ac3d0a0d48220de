#pragma once

// The commands and their flags, written out for the man page and the manual.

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
    std::string usage;                 ///< as it is typed, such as "-j, --jobs N"
  };
  struct Argument {
    std::string usage;  ///< such as "[PATH...]"
    std::string help;
  };

  std::string name;
  std::string help;
  std::vector<Flag> flags;
  std::vector<std::string> choices;  ///< for its argument; empty if that is a path
  std::vector<Argument> arguments;
};

std::string manual_page(const std::vector<CommandOutline>& commands, std::string_view description,
                        std::string_view exit_status);
/// docs/flags.md. A flag that several commands share stands once.
std::string flag_reference(const std::vector<CommandOutline>& commands);

}  // namespace animaudit::runner
