#pragma once

// Rules on feet and the floor.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_foot_slide;
extern const Rule motion_floor;

}  // namespace animaudit::checks
