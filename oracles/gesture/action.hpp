#pragma once

// Finds the part of a take in which the performer does something.

#include "oracles/formats/landmarks/take.hpp"

namespace animaudit::gesture {

/// All of the take, less a second or more of rest at either end. A pose that is held with a hand up is no rest.
FrameRange action_of(const landmarks::Take& take);

}  // namespace animaudit::gesture
