#pragma once

// The rule on lines of a baseline that match nothing.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule baseline_stale;

}  // namespace animaudit::checks
