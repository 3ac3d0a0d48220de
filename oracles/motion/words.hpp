#pragma once

// Splits the name of a joint into words.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "oracles/io/text.hpp"

namespace animaudit::motion {

/// "mixamorig:LeftHandRing1" gives left, hand and ring.
class Words {
 public:
  explicit Words(std::string_view name) {
    name.remove_prefix(name.rfind(':') + 1);
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (!is_upper(name[i]) && !is_lower(name[i])) continue;
      const char before = i > 0 ? name[i - 1] : ' ';
      const bool lower_follows = i + 1 < name.size() && is_lower(name[i + 1]);
      const bool continues =
          is_lower(name[i]) ? is_lower(before) || is_upper(before) : is_upper(before) && !lower_follows;
      if (!continues) words_.emplace_back();
      words_.back() += text::to_lower(name[i]);
    }
  }

  /// Also with a side run into the word, as in "lfoot" and "RIGHTTOES".
  bool has(std::initializer_list<std::string_view> wanted) const {
    return std::any_of(words_.begin(), words_.end(), [&](std::string_view word) {
      return std::any_of(wanted.begin(), wanted.end(), [&](std::string_view stem) {
        if (word.back() != stem.back() || !word.ends_with(stem)) return false;
        const std::string_view side = word.substr(0, word.size() - stem.size());
        return side.empty() || side == "l" || side == "r" || side == "left" || side == "right";
      });
    });
  }

  bool is_toe() const { return has({"toe", "toes", "toebase", "ball"}); }
  bool is_foot() const { return has({"foot", "ankle"}); }
  bool is_rig_helper() const { return has({"ik", "roll", "ctrl", "target", "pole"}); }
  /// Roll bones deform the skin, and these do not.
  bool is_control() const { return has({"ik", "ctrl", "control", "target", "pole", "mch"}); }
  bool is_hand() const { return has({"hand", "wrist"}); }
  bool is_finger_or_face() const {
    return has(
        {"finger", "fingers", "thumb", "index", "pinky", "metacarpal", "eye", "eyes", "eyelid", "jaw", "tongue"});
  }

  /// `side` is "left" or "right".
  bool is_on(std::string_view side) const {
    return std::any_of(words_.begin(), words_.end(), [&](std::string_view word) {
      const std::string_view rest = word.substr(1);
      constexpr std::array<std::string_view, 16> parts{"",      "hand", "wrist", "foot",    "ankle",   "thigh",
                                                       "femur", "hip",  "upleg", "leg",     "humerus", "shoulder",
                                                       "shldr", "arm",  "uparm", "upperarm"};
      return word.starts_with(side) ||
             (word.front() == side.front() && std::find(parts.begin(), parts.end(), rest) != parts.end());
    });
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace animaudit::motion
