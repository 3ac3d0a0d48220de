#pragma once

// Rules on a skin's weights.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule skin_weight_sum;
extern const Rule skin_weight_negative;
extern const Rule skin_joint_range;
extern const Rule skin_joint_duplicate;
extern const Rule skin_influences;
extern const Rule skin_stray_weight;
extern const Rule skin_one_hot;
extern const Rule skin_unmapped;

}  // namespace animaudit::checks
