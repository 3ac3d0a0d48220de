#pragma once

// Makes the skin in a golden of release 0.1 comparable with a character.

#include <set>

#include "oracles/model/skin/character.hpp"

namespace animaudit::stored {

/// The skin of a golden of 0.1, which has no nodes of its own to lie on, and the new skin cut down to
/// what that golden holds. Both are on the new side's nodes. A mesh whose joint is gone is named in `unplaced`.
struct Transplant {
  Transplant(const skin::Character& partial, const skin::Character& after);

  skin::Character then;
  skin::Character now;
  std::set<std::string> unplaced;
};

}  // namespace animaudit::stored
