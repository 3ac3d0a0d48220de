#pragma once

// Rules on the size and length of what a wired file plays.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule wire_pose_limits;
extern const Rule wire_magnitude;
extern const Rule wire_duration;

}  // namespace animaudit::checks
