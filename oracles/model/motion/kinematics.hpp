#pragma once

// From local transforms to world positions.

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// Forward kinematics: rows 3j to 3j + 2 hold joint j's world x, y and z. Parents must come before their children.
/// NaN spreads to the joints below it in that frame, and no further.
Tracks world_positions(const Motion& motion);

}  // namespace animaudit::motion
