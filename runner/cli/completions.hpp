#pragma once

// `animaudit completions`: a script that teaches a shell the commands and their flags.

#include <string>
#include <string_view>
#include <vector>

#include "runner/cli/reference.hpp"

namespace animaudit::runner {

/// `shell` is bash, zsh or fish.
std::string completion_script(std::string_view shell, const std::vector<CommandOutline>& commands);

}  // namespace animaudit::runner
