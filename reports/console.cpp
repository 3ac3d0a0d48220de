#include "reports/console.hpp"

#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::reports {

std::string console_line(std::string_view text) {
  std::string line = unicode::printable_line(text);
  for (std::size_t at = 0; (at = line.find("##[", at)) != std::string::npos;) line.insert(at + 2, "\\");
  if (text::trim(line).starts_with("::")) line.insert(line.find("::"), "\\");
  return line;
}

std::string console_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : text::split(text, '\n')) lines.push_back(console_line(line));
  return text::join(lines, "\n");
}

std::string wrap(std::string_view prose, std::size_t indent, std::size_t width) {
  std::string out;
  std::size_t column = indent;
  for (const std::string_view word : text::split(prose, ' ')) {
    if (column > indent && column + 1 + word.size() > width) {
      out.append("\n").append(indent, ' ');
      column = indent;
    } else if (!out.empty()) {
      out += ' ';
      ++column;
    }
    out += word;
    column += word.size();
  }
  return out;
}

}  // namespace animaudit::reports
