#pragma once

// Rules on how well the points of a take were tracked.

#include "checks/rule.hpp"
#include "oracles/landmarks/take.hpp"

namespace animaudit::checks {

/// Whether the settings leave out the channel that the arm with that label would drive.
bool is_arm_left_out(const landmarks::Take& take, landmarks::Side side);

/// False for a table of unrelated pictures, in which the shoulders move far between most rows.
bool is_one_recording(const landmarks::Take& take);

extern const Rule landmarks_unseen;
extern const Rule landmarks_parked;
extern const Rule landmarks_spike;
extern const Rule landmarks_side_swap;
extern const Rule landmarks_identity;

}  // namespace animaudit::checks
