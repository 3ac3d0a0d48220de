#pragma once

// What the name that an artist gave to a node says of it.

#include <string_view>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::gesture {

using Spellings = std::initializer_list<std::string_view>;

/// Also with a side run into the word, as in "larm" or "armr".
inline bool has_word(std::string_view name, Spellings wanted) {
  const motion::Words words(name);
  return words.has(wanted) || words.has_before_side(wanted);
}

inline bool is_helper(std::string_view name) {
  return has_word(name, {"ik", "ctrl", "control", "target", "shadow", "clip", "mask", "highlight", "hit", "hitbox"});
}

}  // namespace animaudit::gesture
