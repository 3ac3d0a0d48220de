#pragma once

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/model/motion/motion.hpp"

// How far an arm is lifted: degrees outwards from straight down, as seen from the front. 180 is overhead.
namespace animaudit::landmarks {

/// A relaxed arm hangs about this far out.
inline constexpr double hanging_lift = 10;
/// Rest is the median of so many usable frames.
inline constexpr std::size_t rest_frames = 5;

/// Of a line on the picture, from -180 to 180.
double lift_of(motion::Vec3 line, Side side);

/// The lift of the line between two parts of an arm in each frame, or NaN. `reach` is its length when straight.
///
/// It passes 180 and -180 without a jump, but makes a whole turn only if the straight arm is seen to make one. Where
/// the line is too short to have a direction, the lift is the one that gives its end the same height.
std::vector<double> lift_over_time(std::span<const Pose> poses, Part from, Part to, Side side, double reach,
                                   double fps);

/// A hand that waves beside its shoulder keeps its height, and so would not move an arm of one piece. This adds its
/// sideways swing to the whole arm's lifts.
std::vector<double> with_waving(std::vector<double> lifts, std::span<const Pose> poses, Side side, double reach,
                                double fps);

/// The value of an angle that counts as rest, and whether the take starts there.
struct Rest {
  double value = 0;
  double start = unseen;
  /// Empty if it is the start, or if the take never comes to rest.
  std::vector<std::size_t> frames;

  bool is_start() const { return value == start; }
};

/// The median of the first usable frames, or NaN.
double start_of(std::span<const double> values);

/// The start, unless the angle later comes `margin` nearer to its natural value, or starts half as far again from it.
Rest rest_of(std::span<const double> angles, double natural, double margin);
/// For the frames that are kept. Those that were trimmed off decide if they show a start or a rest nearer to hanging.
Rest rest_of_arm(std::span<const double> lifts, FrameRange kept);

}  // namespace animaudit::landmarks
