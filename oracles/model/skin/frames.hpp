#pragma once

// Turns a character's keys into the frames that the motion rules judge.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// The time of each frame at the key rate. A key that falls between two frames and lies far from both replaces the
/// nearer frame, so that a spike is not missed.
std::vector<double> frame_times(const Character& character, const Animation& animation);

/// By node: whether it is a helper, such as an IK target, whose motion nobody sees.
std::vector<bool> find_helpers(const Character& character);

/// The joints, what is animated, and all above them, at those times.
motion::Motion to_motion(const Character& character, const Animation& animation, std::span<const double> times,
                         const std::vector<bool>& helpers);

}  // namespace animaudit::skin
