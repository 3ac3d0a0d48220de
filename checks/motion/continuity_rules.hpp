#pragma once

// Rules on motion that shakes or stops dead.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_jitter;
extern const Rule motion_frozen;

}  // namespace animaudit::checks
