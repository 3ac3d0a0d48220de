#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::skin {

/// The box around what was added to it.
template <class Number>
struct Extent {
  static constexpr Number endless = std::numeric_limits<Number>::infinity();
  std::array<Number, 3> low{endless, endless, endless};
  std::array<Number, 3> high{-endless, -endless, -endless};

  void add(motion::Vec3 point) {
    const std::array place{static_cast<Number>(point.x), static_cast<Number>(point.y), static_cast<Number>(point.z)};
    add(Extent{place, place});
  }
  void add(const Extent& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }
  Number size(std::size_t axis) const { return high[axis] - low[axis]; }
  Number middle(std::size_t axis) const { return (low[axis] + high[axis]) / 2; }
  Number surface() const { return size(0) * size(1) + size(1) * size(2) + size(2) * size(0); }
  Number longest_side() const { return std::max({Number{0}, size(0), size(1), size(2)}); }
};

}  // namespace animaudit::skin
