#pragma once

// Finds the feet, the up axis and the floor of a clip.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

class Clip;

/// How fast the planted foot moves along the ground, sampled near 30 fps.
struct Slide {
  double speed = 0;      ///< S a second: the median, over samples with a foot down, of the slowest such foot
  std::size_t foot = 0;  ///< the foot that slid furthest
  FrameRange frames;     ///< from the first to the last sample at or over that speed
  double share_down = 0;
  double hip_travel = 0;  ///< in S
};

/// How a clip stands on the ground. Heights are in the file's units.
struct Footing {
  std::vector<std::size_t> feet;
  std::size_t up_axis = 1;
  double floor = 0;            ///< 0, or an estimate where the layout does not put it there
  double rest_height = 0;      ///< where the feet come down: the 5th percentile of their heights
  double stance_height = 0;    ///< the median height of the lowest foot
  std::optional<Slide> slide;  ///< absent in a clip too short to have a speed

  std::array<std::size_t, 2> ground_axes() const { return {up_axis == 0 ? 1U : 0U, up_axis == 2 ? 1U : 2U}; }
  bool is_down(const Clip& clip, std::size_t foot, std::size_t frame) const;
};

struct FootingResult {
  std::optional<Footing> footing;
  std::string why_not;
  bool is_upside_down = false;
  bool is_lying = false;
};

/// Without `up_axis`, takes the direction from feet to hips where that is beyond doubt.
FootingResult find_footing(const Clip& clip, std::vector<std::size_t> feet, std::optional<std::size_t> up_axis);

/// By frame, the speeds of which `Slide::speed` is the median. NaN where no foot is down.
std::vector<double> planted_speeds(const Clip& clip, const Footing& footing);

}  // namespace animaudit::motion
