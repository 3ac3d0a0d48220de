#pragma once

// Poses a character's arms by where the performer's hands are.

#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/performer.hpp"

namespace animaudit::gesture {

struct Retargeting {
  double fps = 0;
  Smoothing smoothing;
  double human_arm_reach = 1;  ///< in the unit of the segment's lengths
};

/// Replaces the arms' channels of a segment that has its body. An arm of one piece gets a rotation and a reach, and one
/// with an elbow gets the rotations of its two bones. A straight arm that is away from the body turns as it did.
/// The swing is sized for what will be left of it after smoothing, and then multiplied by the arm's entry in
/// `swings`.
void retarget_arms(Segment& segment, const Figure& figure, const Retargeting& how,
                   const std::map<std::string, double>& swings);

}  // namespace animaudit::gesture
