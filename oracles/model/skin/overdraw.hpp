#pragma once

// Finds see-through faces that are drawn more than once in one place. Each layer tints what lies behind it again.

#include "oracles/model/skin/cloud.hpp"

namespace animaudit::skin {

/// Of the see-through faces that lie on an earlier one with the same corners and side.
struct Overdraw {
  double area = 0;
  std::size_t node = 0;  ///< that has the largest of them
};

Overdraw overdraw_of(const Cloud& cloud, double radius);

}  // namespace animaudit::skin
