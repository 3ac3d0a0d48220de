#pragma once

// The loops over every vertex, triangle and edge of a body in several poses.

#include "oracles/model/skin/body.hpp"

namespace animaudit::skin::kernels {

/// Three axes and the origin, then the scale.
using LaneMatrix = std::array<Lanes, 13>;
inline constexpr std::size_t scale_entry = 12;
using Points = std::vector<std::array<Lanes, 3>>;

/// Moves the points from the bind pose, and lowers each one's entry in `collapses` to its collapse. A single entry
/// serves them all.
void skin(const Body& body, const std::vector<LaneMatrix>& palette, Binding binding, Points& points,
          std::vector<Lanes>& collapses);

struct Measures {
  Lanes volume{};  ///< six times over
  Lanes collapse{};
  std::array<std::vector<float>, lanes> stretched;  ///< the squared ratios of the edges that are over the floor
};
Measures measure(const Region& region, const Points& points, const std::vector<Lanes>& collapses, float floor);

}  // namespace animaudit::skin::kernels
