#pragma once

// Flashing, as WCAG 2.2 defines the general and red thresholds.

#include "oracles/model/picture/studio.hpp"

namespace animaudit::picture {

/// The second in which the most of the artboard flashes more than three times.
struct Flashing {
  double share = 0;  ///< of the artboard
  double rate = 0;   ///< flashes in that second
  bool is_red = false;
  std::size_t first_frame = 0;
  std::size_t last_frame = 0;
  std::vector<std::size_t> turning_frames;  ///< where it changes direction in that second
  Mask where;
};

/// What is transparent is judged on black and on white, since the app's own ground is not known.
Flashing worst_flashing(const Film& film, double fps);

}  // namespace animaudit::picture
