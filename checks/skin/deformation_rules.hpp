#pragma once

// Rules on how a skin deforms as it plays.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skin_volume;
extern const Rule skin_stretch;
extern const Rule skin_collapse;
extern const Rule skin_penetration;

}  // namespace animaudit::checks
