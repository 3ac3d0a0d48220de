#pragma once

// How far a hand or a head travels.

#include <vector>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::gesture {

/// A place for each frame, or NaN where it is not seen.
using Path = std::vector<motion::Vec3>;

motion::Vec3 middle_of(const Path& path);
/// The direction in which it spreads most.
motion::Vec3 main_axis(const Path& path);
/// The extent of `path` along the main axis of `filmed`, from the 5th percentile to the 95th, where `filmed` is seen.
double swing_of(const Path& path, const Path& filmed);

}  // namespace animaudit::gesture
