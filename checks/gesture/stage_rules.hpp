#pragma once

// Rules that each file of a bundle follows from the one before.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule gesture_syntax;
extern const Rule gesture_curves;
extern const Rule gesture_fps_scaling;
extern const Rule gesture_spec;
extern const Rule gesture_pose_limits;

}  // namespace animaudit::checks
