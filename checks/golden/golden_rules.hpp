#pragma once

// Rules that compare an asset with its golden, or with the old side of a diff.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule golden_structure;
extern const Rule golden_pose;
extern const Rule golden_metric;
extern const Rule golden_missing;
extern const Rule golden_new;

}  // namespace animaudit::checks
