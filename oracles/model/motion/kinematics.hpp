#pragma once

// From local transforms to world positions.

#include <functional>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// Forward kinematics: rows 3j to 3j + 2 hold joint j's world x, y and z. Parents must come before their children.
/// NaN spreads to the joints below it in that frame, and no further.
/// `after_block` is given the positions and the number of frames that are done, while those are still in the cache.
Tracks world_positions(const Motion& motion, const std::function<void(const Tracks&, std::size_t)>& after_block = {});

}  // namespace animaudit::motion
