#pragma once

// Cuts motion down to some of its joints, and to another rate.

#include "oracles/asset/form.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::motion {

/// The `chosen_joints` of the conversion's skeleton YAML, if it has one. Throws std::invalid_argument.
std::optional<std::vector<std::size_t>> chosen_joints(const Conversion& conversion, std::size_t joint_count);

/// A joint that is left out gives its offset and its turn to those under it. `kept` must have the first joint.
Poses with_only(const Poses& poses, std::vector<std::size_t> kept);

Poses resampled(const Poses& poses, double fps);

}  // namespace animaudit::motion
