#pragma once

// Rules on what OpenPose detected.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule openpose_empty;
extern const Rule openpose_confidence;
extern const Rule openpose_identity;
extern const Rule openpose_side_swap;

}  // namespace animaudit::checks
