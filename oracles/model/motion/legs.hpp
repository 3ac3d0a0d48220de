#pragma once

// Finds the feet where their names alone do not give them.

#include <vector>

#include "oracles/model/motion/joint.hpp"

namespace animaudit::motion {

/// Among loose points, one for each side: a toe, or else a heel, or else a foot or an ankle.
std::vector<std::size_t> feet_among_markers(const std::vector<Joint>& joints);

/// The ends of two long chains of one length that leave one joint, in a skeleton that forks again further from its
/// root, as for two arms. `size` is the skeleton's. Parents come before their children.
std::vector<std::size_t> feet_by_shape(const std::vector<Joint>& joints, double size);

}  // namespace animaudit::motion
