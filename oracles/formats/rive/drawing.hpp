#pragma once

// Whether one artboard still draws what another does.

#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

/// A drawable of one artboard that another does not draw alike.
struct LostDrawing {
  enum class Fate : std::uint8_t { gone, moved, faded, reordered };

  std::uint32_t id = 0;
  Fate fate = Fate::gone;
  double distance = 0;  ///< in px, if it moved
};

/// Compares what the two draw at rest, whatever their hierarchies and names. `after` may draw more.
std::vector<LostDrawing> lost_drawing(const Artboard& before, const Artboard& after, double pixel_tolerance);

}  // namespace animaudit::rive
