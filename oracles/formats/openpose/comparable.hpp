#pragma once

// An OpenPose directory as arrays, for goldens and diffs.

#include "oracles/asset/numbers.hpp"
#include "oracles/formats/openpose/frames.hpp"

namespace animaudit::openpose {

/// The first person's points, the count of people, and then every other point and every confidence. It refers to
/// `directory`.
Numbers to_numbers(const Directory& directory);

}  // namespace animaudit::openpose
