#pragma once

// Shared by the rules that hold one clip to another.

#include "checks/context.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::checks {

inline constexpr Option turn_tolerance{.key = "turn_tolerance",
                                       .unit = "°",
                                       .fallback = 0.5,
                                       .min = 0.05,
                                       .max = 180,
                                       .doc = "How far a joint's local rotation may differ."};
inline constexpr Option move_tolerance{
    .key = "move_tolerance",
    .unit = "S",
    .fallback = 0.002,
    .min = 0.0005,
    .doc = "How far a joint's position may differ. S is the skeleton's size: its longest path, hand to foot."};

inline constexpr Option ratio_tolerance{
    .key = "ratio_tolerance",
    .fallback = 0.01,
    .min = 0.00001,
    .doc = "How far a scale, a morph weight, an opacity, a colour channel or any other plain number may differ."};

/// Joints, offsets, frame count and frame time.
void report_structure_changes(const motion::Clip& before, const motion::Clip& after, Context& context);
/// One finding, at the worst joint and frame. False if the two have no pose in common to compare.
bool report_pose_change(const motion::Clip& before, const motion::Clip& after, Context& context);

/// For two sides whose lengths all differ by one ratio.
Finding unit_finding(double ratio);

}  // namespace animaudit::checks
