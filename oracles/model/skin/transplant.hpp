#pragma once

// Makes a golden of the first release comparable.

#include <set>

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// The skin of a golden of the first release, which has no nodes of its own to lie on, and the new skin cut down to
/// what that golden holds. Both are on the new side's nodes. A mesh whose joint is gone is named in `unplaced`.
struct Transplant {
  Transplant(const Character& partial, const Character& after);

  Character then;
  Character now;
  std::set<std::string> unplaced;
};

}  // namespace animaudit::skin
