#pragma once

// Rules on a clip's length, travel and tracks.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule clip_duration;
extern const Rule clip_root_motion;
extern const Rule clip_constant_track;
extern const Rule clip_scale;
extern const Rule clip_late_start;

}  // namespace animaudit::checks
