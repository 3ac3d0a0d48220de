#pragma once

// Whether the feet keep to the floor.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule motion_floor;

}  // namespace animaudit::checks
