#pragma once

// Whether planted feet stay where they are.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_foot_slide;

}  // namespace animaudit::checks
