#pragma once

// Poses a character's arms by where the performer's hands are.

#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/performer.hpp"

namespace animaudit::gesture {

/// Replaces the arms' channels of a segment that has its body. An arm of one piece gets a rotation and a reach, and one
/// with an elbow gets the rotations of its two bones. A straight arm that is away from the body turns as it did.
/// The swing is sized for what will be left of it after `smoothing`, and then multiplied by the arm's entry in
/// `swings`.
void retarget_arms(Segment& segment, const Figure& figure, double fps, Smoothing smoothing,
                   const std::map<std::string, double>& swings);

/// The length of an arm in a take. One that mostly points at the camera is as long as it is ever seen to be.
double filmed_arm_length(std::span<const landmarks::Pose> poses);

/// 1 for a hand at the mouth, and 0 for one that is away from it or no higher than the shoulder. Both are from the
/// shoulder, in arms.
double nearness_to_face(motion::Vec3 hand, motion::Vec3 mouth);

/// Near 1 where shares from 0 to 1 stay high for a while, and 0 where they only touch it.
Signal where_it_stays(const Signal& shares, double fps);

/// In arms.
inline constexpr double nose_to_mouth = 0.1;
/// A hand reaches this share of a forearm past its wrist.
inline constexpr double hand_share = 0.25;
/// An arm with its hand, in arms.
inline constexpr double with_hand = 1 + hand_share / 2;

}  // namespace animaudit::gesture
