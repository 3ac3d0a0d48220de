#pragma once

// Whether a file of clips fits the model that it is played on.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skeleton_rig;

}  // namespace animaudit::checks
