#pragma once

// Rules on what a human body can do.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_anatomy;
extern const Rule motion_penetration;
extern const Rule skeleton_mirrored;

}  // namespace animaudit::checks
