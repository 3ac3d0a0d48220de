#pragma once

// Rules on a Rive file's keyframes, names and size.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule rive_keyframes;
extern const Rule rive_duplicate_name;
extern const Rule rive_name;
extern const Rule rive_budget;

}  // namespace animaudit::checks
