#pragma once

// Declares every command's flags, and runs the one that was named.

#include <string>
#include <vector>

namespace animaudit::runner {

/// Returns the exit status. Throws when the command cannot run.
int run_command_line(std::vector<std::string> arguments);

}  // namespace animaudit::runner
