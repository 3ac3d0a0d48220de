#pragma once

// Rules on motion that jumps, shakes or stops.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_calibration_frame;
extern const Rule motion_pop;
extern const Rule motion_jitter;
extern const Rule motion_frozen;

}  // namespace animaudit::checks
