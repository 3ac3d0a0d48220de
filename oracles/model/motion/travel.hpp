#pragma once

// Where a clip takes its character along the ground.

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// The axis that the feet say is up, or else Y.
std::size_t up_of(const Clip& clip);

/// The joint whose path is the character's: the hips, or else the last that carries travel. If that stays behind while
/// most of the body leaves, it is the joint that takes the most others along.
std::size_t traveller(const Clip& clip);

}  // namespace animaudit::motion
