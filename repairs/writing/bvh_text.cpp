#include "repairs/writing/bvh_text.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<std::string_view> words_in(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = text::trim(line); !line.empty(); line = text::trim(line.substr(words.back().size())))
    words.emplace_back(line.begin(), std::ranges::find_if(line, text::is_space));
  return words;
}

std::string with_frame_count(std::string text, std::size_t line, std::size_t count) {
  constexpr std::string_view digits = "0123456789";
  const std::string_view written = lines_in(text).at(line - 1);
  const std::size_t first = written.find_first_of(digits, text::to_lower(written).find("frames"));
  if (first == std::string_view::npos) throw Refusal("the count of frames does not stand on the line of `Frames:`");
  const std::size_t end = std::min(written.find_first_not_of(digits, first), written.size());
  return text.replace(static_cast<std::size_t>(written.data() - text.data()) + first, end - first,
                      std::to_string(count));
}

}  // namespace animaudit::repairs
