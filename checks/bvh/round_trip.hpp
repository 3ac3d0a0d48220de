#pragma once

// The rule that a rewritten BVH file is equivalent to its input.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule bvh_round_trip;

}  // namespace animaudit::checks
