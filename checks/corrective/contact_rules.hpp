#pragma once

// Rules on whether a correction parts what overlaps.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule corrective_overlap;
extern const Rule corrective_ineffective;

}  // namespace animaudit::checks
