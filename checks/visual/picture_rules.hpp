#pragma once

// The rules on what any file draws.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule visual_blank;
extern const Rule visual_flash;
extern const Rule visual_crash;
extern const Rule golden_pixels;

}  // namespace animaudit::checks
