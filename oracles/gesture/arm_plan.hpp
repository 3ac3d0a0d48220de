#pragma once

// Finds the angles with which an arm follows a target through a whole take.

#include <array>
#include <optional>
#include <vector>

#include "oracles/gesture/arm_space.hpp"
#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/swing.hpp"

namespace animaudit::gesture {

/// An arm of one piece has no second length, and may be drawn shorter or longer.
struct Limb {
  static constexpr double shortest = 0.45;

  std::array<double, 2> lengths{1, 0};
  std::array<double, 2> rests{};  ///< the lifts of its bones
  std::array<Axes, 2> axes{plain_axes, plain_axes};
  double longest = Figure::usual_stretch;  ///< of an arm of one piece

  bool has_elbow() const { return lengths[1] > 0; }
  /// The place nearest to `target` at which the hand can be.
  motion::Vec3 within_reach(motion::Vec3 target) const;
  /// Where the hand is with that turn and that bend, when it aims at `target`.
  motion::Vec3 hand_at(std::array<double, 2> angles, motion::Vec3 target) const;
};

struct Aim {
  motion::Vec3 target;
  /// Each bone leans to its guide as far as that is long, which picks the elbow's side.
  std::array<motion::Vec3, 2> guides;
  /// About how far the arm has turned, where that is known, with its whole turns.
  std::optional<double> turn;
  /// From 0, where the arm only turns as the performer's does, to 1, where the hand's place is what counts.
  double placedness = 0;
};

/// An arm of one piece cannot follow a hand over its own shoulder, and would wheel round it by whichever side is
/// nearer. This moves the aims so that all of them pass on one side, and keep their places along the filmed swing.
void pass_shoulder(std::vector<std::optional<Aim>>& aims, const Path& filmed);

/// For each frame, the turn of the arm and the bend of the elbow from rest. A frame without an aim gets a pose on the
/// way.
///
/// A hand that circles near its shoulder would wind up an arm that only followed it. So the whole path is chosen at
/// once, within the range that a shoulder and an elbow have, and is then refined frame by frame.
std::vector<std::array<double, 2>> plan_arm(const Limb& limb, const std::vector<std::optional<Aim>>& aims, double fps);

}  // namespace animaudit::gesture
