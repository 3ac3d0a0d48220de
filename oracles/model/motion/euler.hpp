#pragma once

// Between Euler angles and quaternions.

#include <array>
#include <cstddef>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::motion {

/// Three different axes. {2, 0, 1} is "ZXY" and means R = Rz * Rx * Ry.
using EulerOrder = std::array<std::size_t, 3>;
/// Degrees, in the order of the axes and not as X, Y, Z.
using EulerAngles = std::array<double, 3>;

inline constexpr EulerOrder zxy{2, 0, 1};
inline constexpr std::array<EulerOrder, 6> euler_orders{{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, zxy, {2, 1, 0}}};

Quat from_euler(const EulerAngles& angles, const EulerOrder& order);
/// The middle angle lies within 90 degrees of zero and the others within 180. At gimbal lock the last is zero.
EulerAngles to_euler(Quat rotation, const EulerOrder& order);

}  // namespace animaudit::motion
