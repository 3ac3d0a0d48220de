#pragma once

// Finds a calibration pose at the start of a clip.

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// The frame at which the motion proper begins, if the body as a whole rushes to it from another pose in frame 0.
/// Otherwise 0.
std::size_t find_lead_in(const Clip& clip);

/// Whether frame 0 is the skeleton's rest pose, or near it.
bool starts_at_rest(const Clip& clip);

}  // namespace animaudit::motion
