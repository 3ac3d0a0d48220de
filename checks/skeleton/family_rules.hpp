#pragma once

// Rules on whether the retargeter takes a skeleton.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skeleton_family;
extern const Rule skeleton_retarget;

}  // namespace animaudit::checks
