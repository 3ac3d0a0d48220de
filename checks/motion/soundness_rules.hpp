#pragma once

// Rules on values that no motion may have.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_finite;
extern const Rule motion_bone_length;

}  // namespace animaudit::checks
