#pragma once

// Rules on whether a correction comes and goes smoothly.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule corrective_continuity;
extern const Rule corrective_onset;
extern const Rule corrective_oscillation;

}  // namespace animaudit::checks
