#pragma once

// Whether one artboard still draws what another does.

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

/// A drawable of one artboard that another does not draw alike.
struct LostDrawing {
  enum class Fate : std::uint8_t { gone, moved, faded, reordered, shown, hidden, added };

  std::uint32_t id = 0;  ///< in the second artboard, if it was added
  Fate fate = Fate::gone;
  double distance = 0;  ///< in px, if it moved
};

/// An artboard, and what its animations have set when it is at rest.
struct Resting {
  const Artboard& artboard;
  Pose::Values look;
};

/// Compares what the two store and what each shows of it, whatever their hierarchies and names.
std::vector<LostDrawing> lost_drawing(const Resting& before, const Resting& after, double pixel_tolerance);

}  // namespace animaudit::rive
