#pragma once

// Rules on waivers that have expired or match nothing.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule waiver_unused;
extern const Rule waiver_expired;

}  // namespace animaudit::checks
