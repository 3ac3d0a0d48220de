#pragma once

// Rules on how well the points of a take were tracked.

#include "checks/rule.hpp"
#include "oracles/formats/landmarks/take.hpp"

namespace animaudit::checks {

/// Whether the settings leave out the channel that the arm with that label would drive.
bool is_arm_left_out(const landmarks::Take& take, landmarks::Side side);

/// False for a table of unrelated pictures, in which the shoulders move far between most rows.
bool is_one_recording(const landmarks::Take& take);

}  // namespace animaudit::checks
