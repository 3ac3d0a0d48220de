#pragma once

// Rules on how large a gesture may be, given its evidence.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule gesture_scaler;
extern const Rule gesture_caps;
extern const Rule gesture_video_floor;
extern const Rule gesture_mocap_override;
extern const Rule gesture_mocap_ceiling;
extern const Rule gesture_disambiguation;

}  // namespace animaudit::checks
