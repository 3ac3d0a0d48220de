#pragma once

// The rule that a cached correction fits the rig, body and clip in use.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule corrective_stale_cache;

}  // namespace animaudit::checks
