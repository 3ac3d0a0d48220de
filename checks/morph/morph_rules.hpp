#pragma once

// Rules on morph targets, which are mostly faces.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule morph_range;
extern const Rule morph_empty;

}  // namespace animaudit::checks
