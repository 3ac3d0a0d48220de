#pragma once

// Whether each clip comes in as it was authored to.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule blend_fade;

}  // namespace animaudit::checks
