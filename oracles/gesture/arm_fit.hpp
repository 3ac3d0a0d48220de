#pragma once

// Adjusts where an arm aims until its hand goes the filmed way, and as far, with the build that the character has.

#include "oracles/gesture/arm_plan.hpp"
#include "oracles/gesture/filmed_arm.hpp"

namespace animaudit::gesture {

/// By frame.
using Aims = std::vector<std::optional<Aim>>;

/// A planned arm.
struct Plan {
  Aims aims;                    ///< as it follows them, once they have been moved to where the hand can be
  std::array<Signal, 2> turns;  ///< the lifts of the arm and the forearm, and NaN where the wrist is not seen
  std::vector<motion::Vec3> hands;
};

/// How the body has moved a shoulder from its place at rest.
struct Carriage {
  motion::Vec3 shift;
  double lift = 0;
  double must_show = 1;  ///< from 0 to 1: how far the hand is held to its window
};

/// What an arm has about it.
struct Surroundings {
  double half_width = 0;  ///< from the shoulder to the middle of the body
  std::optional<motion::Vec3> mouth;
  Window window;                    ///< in which the hand may go, from the shoulder at rest
  std::vector<Carriage> carriages;  ///< by frame

  motion::Vec3 kept_in_sight(motion::Vec3 place, std::size_t frame) const;
};

struct ArmTake {
  std::vector<Filmed> filmed;
  std::vector<Filmed> other;  ///< the other arm, which a hand may meet
  double fps = 0;
  Smoothing smoothing;
  /// If not, a setting has called a lifted arm rest, and so asks for another path than was filmed.
  bool hangs_at_rest = true;
};

/// The plan that follows `aims` as they are.
Plan plain_plan(const Limb& limb, const ArmTake& take, Aims aims);

/// The swing is sized for what will be left of it after smoothing, and then multiplied by `swing`.
Plan fitted_plan(const Limb& limb, const Surroundings& around, const ArmTake& take, Aims aims, double swing);

}  // namespace animaudit::gesture
