#pragma once

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// Across X.
inline Vec3 reflected(Vec3 place) { return {-place.x, place.y, place.z}; }
inline Quat reflected(Quat turn) { return {turn.w, turn.x, -turn.y, -turn.z}; }

/// The motion as a mirror shows it, in which each joint of one side has the name of its twin on the other.
Motion mirrored(const Motion& motion);

}  // namespace animaudit::motion
