#pragma once

// Rules on the weights and fades of a trace's layers.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule blend_weights;
extern const Rule blend_overlay;
extern const Rule blend_pop;

}  // namespace animaudit::checks
