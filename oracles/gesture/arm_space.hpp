#pragma once

// The space in which an arm is posed. Places are from the shoulder, in arm lengths, with x outwards and y down. Angles
// are lifts, in degrees.

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"

namespace animaudit::gesture {

inline motion::Vec3 line_at(double lift) {
  return {std::sin(lift * motion::radians_per_degree), std::cos(lift * motion::radians_per_degree), 0};
}

inline double lift_along(motion::Vec3 line) { return landmarks::lift_of(line, landmarks::left); }

inline motion::Vec3 lifted(motion::Vec3 line, double degrees) {
  const motion::Vec3 turn = line_at(degrees);
  return {line.x * turn.y + line.y * turn.x, line.y * turn.y - line.x * turn.x, 0};
}

inline motion::Vec3 mixed(motion::Vec3 from, motion::Vec3 to, double share) { return from + (to - from) * share; }

/// Rises smoothly from 0 at `from` to 1 at `to`.
inline double ramp(double value, double from, double to) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

}  // namespace animaudit::gesture
