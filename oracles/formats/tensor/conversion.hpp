#pragma once

// Turns poses into the arrays of each form.

#include "oracles/formats/tensor/content.hpp"

namespace animaudit::tensor {

/// The (T, 132) array of deep-motion-editing, from 31 joints. Like that project, it uses the fixed CMU skeleton.
Array to_animation_data(const motion::Poses& poses);
/// `rotations`, `root_positions`, `offsets`, `parents`, `frame_time`, `names` and `end_sites`.
Arrays to_rotations(const motion::Poses& poses);
/// `positions`, then `parents`, `frame_time` and `names`.
Arrays to_positions(const motion::Poses& poses);

}  // namespace animaudit::tensor
