#pragma once

// Rules on what a foot clean-up did to a clip.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule cleanup_structure;
extern const Rule cleanup_foot_slide;
extern const Rule cleanup_drift;
extern const Rule cleanup_jitter;
extern const Rule cleanup_pair;

}  // namespace animaudit::checks
