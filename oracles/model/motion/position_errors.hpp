#pragma once

// How far the joints of two clips are apart, as papers on pose estimation measure it.

#include "oracles/asset/metric.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// `mpjpe`, `mpjpe_local`, `pa_mpjpe` and `accel_error`, over the joints and the time that both have. Empty if they
/// have none in common.
Metrics position_errors(const Clip& before, const Clip& after);

}  // namespace animaudit::motion
