#pragma once

// Makes text safe and narrow enough for a terminal.

#include <cstddef>
#include <string>
#include <string_view>

namespace animaudit::reports {

/// One line that is safe in a terminal and in a CI log: no control bytes, and nothing that GitHub Actions would run as
/// a workflow command.
std::string console_line(std::string_view text);

/// The same for each line of a text.
std::string console_lines(std::string_view text);

/// Breaks prose at spaces to fit `width`, starting each line after the first with `indent` spaces.
std::string wrap(std::string_view prose, std::size_t indent, std::size_t width = 100);

}  // namespace animaudit::reports
