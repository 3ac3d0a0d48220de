#include "oracles/model/motion/words.hpp"

#include <algorithm>
#include <array>

#include "oracles/io/text.hpp"

namespace animaudit::motion {

Words::Words(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  text_ = text::to_lower(name);
  constexpr std::size_t usual_most = 4;
  words_.reserve(usual_most);
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_lower(text_[i])) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool lower_follows = i + 1 < name.size() && is_lower(name[i + 1]);
    const bool continues =
        is_lower(name[i]) ? is_lower(before) || is_upper(before) : is_upper(before) && !lower_follows;
    if (!continues) words_.push_back({.start = i});
    ++words_.back().length;
  }
  for (Word& word : words_)
    for (const std::string_view side : {"left", "right"})
      if (text_of(word).front() == side.front()) word.side_length = text_of(word).starts_with(side) ? side.size() : 1;
}

bool Words::is_on(std::string_view side) const {
  static constexpr std::array<std::string_view, 16> parts{"",      "hand", "wrist", "foot",    "ankle",   "thigh",
                                                          "femur", "hip",  "upleg", "leg",     "humerus", "shoulder",
                                                          "shldr", "arm",  "uparm", "upperarm"};
  return std::any_of(words_.begin(), words_.end(), [&](const Word& word) {
    const std::string_view whole = text_of(word);
    return whole.front() == side.front() &&
           (word.side_length > 1 || std::find(parts.begin(), parts.end(), whole.substr(1)) != parts.end());
  });
}

}  // namespace animaudit::motion
