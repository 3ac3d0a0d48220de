#pragma once

// Standard output and standard error.

#include <string_view>

namespace animaudit::runner {

/// To standard output. A closed pipe is not an error; a full disk throws UserError.
void print(std::string_view text);
/// One line to standard error, under the program's name.
void print_diagnostic(std::string_view message);
/// For `--color auto|always|never`.
bool wants_colour(std::string_view choice);

}  // namespace animaudit::runner
