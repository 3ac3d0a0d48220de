#pragma once

// Rules on a pose that jumps.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_calibration_frame;
extern const Rule motion_pop;

}  // namespace animaudit::checks
