#include "oracles/model/motion/humanoid_names.hpp"

#include <algorithm>
#include <map>

#include "oracles/io/text.hpp"

namespace animaudit::motion {
namespace {

struct SideSpelling {
  std::string_view word;
  Side side;
};

/// Whole words come first, so that "leftfoot" is not read as "l" and "eftfoot".
constexpr std::array<SideSpelling, 4> side_spellings{{{"left", left}, {"right", right}, {"l", left}, {"r", right}}};

/// One letter is a side only before one of these, or alone: "lfoot" is on the left, and "lower" is not.
constexpr auto parts_after_a_letter = std::to_array<std::string_view>(
    {"",        "hand",     "wrist", "foot", "ankle", "thigh",    "femur", "hip", "upleg", "leg",
     "humerus", "shoulder", "shldr", "arm",  "uparm", "upperarm", "toe",   "hee", "heel",  "ank"});

/// A way of naming a skeleton.
struct Convention {
  std::vector<std::string_view> telltales;  ///< a skeleton that has all of these plain names follows it
  std::map<std::string_view, std::string_view> in_smpl;
};

const std::vector<Convention>& conventions() {
  // clang-format off
  static const std::vector<Convention> all{
      // Motion capture and Mixamo
      {{"leftupleg"},
       {{"hips", "pelvis"}, {"spine", "spine1"}, {"spine1", "spine2"}, {"spine2", "spine3"}, {"upleg", "hip"},
        {"leg", "knee"}, {"foot", "ankle"}, {"toebase", "foot"}, {"toe", "foot"}, {"shoulder", "collar"},
        {"arm", "shoulder"}, {"forearm", "elbow"}, {"hand", "wrist"}}},
      // GF5
      {{"chest", "lefthip"},
       {{"root", "pelvis"}, {"hips", "pelvis"}, {"spine", "spine1"}, {"chest", "spine2"}, {"toe", "foot"}}},
      // VRM
      {{"leftupperleg", "leftlowerleg"},
       {{"hips", "pelvis"}, {"spine", "spine1"}, {"chest", "spine2"}, {"upperchest", "spine3"}, {"upperleg", "hip"},
        {"lowerleg", "knee"}, {"foot", "ankle"}, {"toes", "foot"}, {"shoulder", "collar"}, {"upperarm", "shoulder"},
        {"lowerarm", "elbow"}, {"hand", "wrist"}}}};
  // clang-format on
  return all;
}

/// Null if the word begins with no spelling of a side.
const SideSpelling* side_at_start(std::string_view word) {
  for (const SideSpelling& spelling : side_spellings)
    if (word.starts_with(spelling.word)) return &spelling;
  return nullptr;
}

template <class List>
bool is_one_of(std::string_view word, const List& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string_view without_namespace(std::string_view name) { return name.substr(name.rfind(':') + 1); }

}  // namespace

std::string name_of(Side side) { return std::string(side_spellings[side].word); }

std::vector<std::string> words_in(std::string_view name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  constexpr std::size_t usual_most = 4;
  std::vector<std::string> words;
  words.reserve(usual_most);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char letter = name[i];
    if (!is_upper(letter) && !is_lower(letter) && !text::is_digit(letter)) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    // In "IKTarget", the last capital of a run begins the next word.
    const bool lower_follows = i + 1 < name.size() && is_lower(name[i + 1]);
    const bool continues = text::is_digit(letter) ? text::is_digit(before)
                           : is_lower(letter)     ? is_lower(before) || is_upper(before)
                                                  : is_upper(before) && !lower_follows;
    if (!continues) words.emplace_back();
    words.back() += text::to_lower(letter);
  }
  return words;
}

std::optional<Side> side_named(std::string_view word) {
  const SideSpelling* start = side_at_start(word);
  return start != nullptr && start->word == word ? std::optional(start->side) : std::nullopt;
}

Words::Words(std::string_view name) : words_(words_in(without_namespace(name))) {}

bool Words::has(std::initializer_list<std::string_view> wanted) const {
  for (const std::string_view word : words_) {
    for (const std::string_view each : wanted) {
      // Most words differ in their last letter, and this runs for every joint of every clip.
      if (each.back() != word.back() || !word.ends_with(each)) continue;
      if (word.size() == each.size() || side_named(word.substr(0, word.size() - each.size()))) return true;
    }
  }
  return false;
}

bool Words::has_before_side(std::initializer_list<std::string_view> wanted) const {
  for (const std::string_view word : words_)
    for (const std::string_view each : wanted)
      if (word.starts_with(each) && side_named(word.substr(each.size()))) return true;
  return false;
}

bool Words::is_on(Side side) const {
  return std::any_of(words_.begin(), words_.end(), [&](std::string_view word) {
    const SideSpelling* start = side_at_start(word);
    return start != nullptr && start->side == side &&
           (start->word.size() > 1 || is_one_of(word.substr(1), parts_after_a_letter));
  });
}

std::vector<std::string> plain_names(std::vector<std::string> names) {
  const auto is_mark = [](char c) { return c == '_' || c == ' ' || c == '.' || c == '-'; };
  for (std::string& name : names) {
    name = text::to_lower(without_namespace(name));
    if (name.size() > 2 && is_mark(name[name.size() - 2]))
      if (const auto side = side_named(name.substr(name.size() - 1)))
        name = name_of(*side) + name.substr(0, name.size() - 2);
    std::erase_if(name, is_mark);
  }
  return names;
}

std::vector<std::string> common_names(std::vector<std::string> names) {
  names = plain_names(std::move(names));
  const auto followed = std::find_if(conventions().begin(), conventions().end(), [&](const Convention& each) {
    return std::all_of(each.telltales.begin(), each.telltales.end(),
                       [&](std::string_view telltale) { return is_one_of(telltale, names); });
  });
  if (followed == conventions().end()) return names;
  for (std::string& name : names) {
    const SideSpelling* start = side_at_start(name);
    const std::size_t part = start != nullptr && start->word.size() > 1 ? start->word.size() : 0;
    if (const auto alias = followed->in_smpl.find(std::string_view(name).substr(part));
        alias != followed->in_smpl.end())
      name.replace(part, std::string::npos, alias->second);
  }
  return names;
}

}  // namespace animaudit::motion
