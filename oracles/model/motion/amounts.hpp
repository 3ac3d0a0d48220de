#pragma once

// How much a clip holds: its length, and how much each part of the body moves. A version can lose these.

#include <string_view>
#include <vector>

#include "oracles/asset/metric.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// `length`, `motion_travel`, and a `motion_` figure for each part of a human, or else for the whole body.
Metrics amounts_of(const Clip& clip);
/// The pose at a few evenly spaced moments, in degrees. Clips of one skeleton can be compared by it.
std::vector<double> sketch_of(const Clip& clip);

}  // namespace animaudit::motion
