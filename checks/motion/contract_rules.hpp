#pragma once

// Rules on a declared frame rate and declared pose limits.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_frame_rate;
extern const Rule motion_pose_limits;

}  // namespace animaudit::checks
