#include "oracles/gesture/swing.hpp"

#include <cmath>

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/gesture/signal.hpp"

namespace animaudit::gesture {

using motion::Vec3;

Vec3 middle_of(const Path& path) {
  std::array<Signal, 2> axes;
  for (const Vec3 place : path)
    for (const std::size_t axis : {0U, 1U}) axes[axis].push_back(place[axis]);
  return {landmarks::median_of(axes[0]), landmarks::median_of(axes[1]), 0};
}

Vec3 main_axis(const Path& path) {
  const Vec3 middle = middle_of(path);
  double along = 0;
  double across = 0;
  for (const Vec3 place : path) {
    if (!landmarks::is_seen(place)) continue;
    const Vec3 off = place - middle;
    along += off.x * off.x - off.y * off.y;
    across += 2 * off.x * off.y;
  }
  const double angle = std::atan2(across, along) / 2;
  return {std::cos(angle), std::sin(angle), 0};
}

double swing_of(const Path& path, const Path& filmed) {
  const Vec3 axis = main_axis(filmed);
  Signal places;
  for (std::size_t at = 0; at < path.size(); ++at)
    if (landmarks::is_seen(filmed[at])) places.push_back(dot(path[at], axis));
  return landmarks::percentile_of(places, 95) - landmarks::percentile_of(places, 5);
}

}  // namespace animaudit::gesture
