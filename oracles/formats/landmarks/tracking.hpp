#pragma once

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/model/motion/motion.hpp"

// How a pose detector goes wrong from one frame to the next. A point that was not seen is NaN, and `size` is L.
namespace animaudit::landmarks {

using Points = std::span<const motion::Vec3>;
/// The left and the right point of each joint of a limb.
using LimbPair = std::array<std::array<std::size_t, 2>, 3>;

inline constexpr LimbPair arm_points{
    {{left_shoulder, right_shoulder}, {left_elbow, right_elbow}, {left_wrist, right_wrist}}};
inline constexpr LimbPair leg_points{{{left_hip, right_hip}, {left_knee, right_knee}, {left_ankle, right_ankle}}};

/// How far the mean of the points that both frames have moves.
double centroid_jump(Points before, Points after);
/// How far the points of two limbs move on average, if exchanging the sides halves that; else 0.
double swapped_movement(Points before, Points after, const LimbPair& limbs);

struct Spike {
  FrameRange frames;
  double distance = 0;  ///< in L
};

/// Where a part leaps away and, within a sixth of a second, leaps back. A fast swing is none, since it gathers speed.
std::vector<Spike> spikes_of(std::span<const Pose> poses, Part part, double size, double fps);

/// How many frames at the start are a calibration pose or a false detection, out of which the body leaps.
std::size_t false_start(std::span<const Pose> poses, double size, double fps);

/// Whether the left shoulder is mostly on the picture's left, as in a flipped picture or from behind.
bool is_flipped(std::span<const Pose> poses, double size);

/// Without the false start and the spikes, and with the left parts on the picture's right in every frame.
Poses cleaned(Poses poses, double size, double fps);

}  // namespace animaudit::landmarks
