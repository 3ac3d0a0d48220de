#pragma once

#include <functional>

#include "oracles/gesture/performer.hpp"

// What a performer's face does, as far as the points show it.
namespace animaudit::gesture {

/// `face.x` for a turn, `face.y` for a nod and `brows.y`, in arms, and `mouth.open` in percent. One that stands no
/// higher than the detector's noise is left out. `at_rest` gives a signal's value at rest.
Channels face_channels(const landmarks::Poses& poses, double body_size,
                       const std::function<double(const Signal&)>& at_rest);

}  // namespace animaudit::gesture
