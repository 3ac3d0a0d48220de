#pragma once

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/model/motion/motion.hpp"

// From a 3D skeleton to what a camera in front of it would see.
namespace animaudit::gesture {

/// By the joints' names. Throws std::invalid_argument, saying which is not found.
landmarks::Poses poses_of(const motion::Motion& motion);

/// With x across the picture and y down, from where the performer faces at the start, whichever axis was up.
landmarks::Poses seen_from_front(landmarks::Poses poses);
/// A character always faces the child, so a performer who turns by over 30° is turned back.
landmarks::Poses kept_facing(landmarks::Poses poses);

}  // namespace animaudit::gesture
