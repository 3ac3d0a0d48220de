#pragma once

// A character's build, as much of it as a performer's hands are mapped to.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "oracles/formats/landmarks/pose.hpp"

namespace animaudit::gesture {

/// The two axes of the plane in which a joint turns. Where they are not alike, as under a bone that is stretched, what
/// the joint carries goes round in an ellipse.
using Axes = std::array<motion::Vec3, 2>;
inline constexpr Axes plain_axes{{{1, 0, 0}, {0, 1, 0}}};

/// A box with upright sides.
struct Window {
  motion::Vec3 low{-HUGE_VAL, -HUGE_VAL, 0};
  motion::Vec3 high{HUGE_VAL, HUGE_VAL, 0};

  bool has(motion::Vec3 point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
  motion::Vec3 nearest_to(motion::Vec3 point) const {
    return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y)), 0};
  }
};

/// In the artboard's px, with z = 0.
struct Figure {
  static constexpr double usual_stretch = 1.3;

  struct Arm {
    motion::Vec3 shoulder;
    std::optional<motion::Vec3> elbow;
    motion::Vec3 hand;
    std::array<Axes, 2> axes{plain_axes, plain_axes};  ///< of the shoulder and the elbow
    Window window;                                     ///< in which it can be seen
    bool has_sleeve_in_front = false;
    bool floats = false;  ///< then `hand` is the middle of the hand, and not its end

    double reach() const { return elbow ? length(*elbow - shoulder) + length(hand - *elbow) : length(hand - shoulder); }
    bool can_get_into_sight() const { return length(window.nearest_to(shoulder) - shoulder) <= reach(); }
  };

  std::array<std::optional<Arm>, 2> arms;  ///< by side
  double middle = 0;                       ///< the x at which hands meet
  std::optional<motion::Vec3> mouth;
  double head_width = 0;
  std::optional<motion::Vec3> hips;  ///< about which the body leans, if it does
  bool has_root = false;
  Window artboard;

  /// From that shoulder to the middle. A figure that is seen from the side has next to none, and is given some.
  double half_width(landmarks::Side side) const {
    constexpr double least_share = 0.15;
    const Arm& arm = arms[side].value();
    return std::max(outwards(side) * (arm.shoulder.x - middle), least_share * arm.reach());
  }
  /// How much longer than in the art that arm may be drawn. One without an elbow stretches, and on a wide body it does
  /// so until it gets past the middle, as in a cartoon.
  double stretch(landmarks::Side side) const {
    constexpr double past_middle = 1.5;
    constexpr double furthest_stretch = 2;
    const Arm& arm = arms[side].value();
    return arm.elbow ? 1 : std::clamp(past_middle * half_width(side) / arm.reach(), usual_stretch, furthest_stretch);
  }
  /// A place of the artboard as an arm is posed by it: from that shoulder, in arm lengths, with x outwards.
  motion::Vec3 from_shoulder(landmarks::Side side, motion::Vec3 place) const {
    const Arm& arm = arms[side].value();
    return motion::Vec3{outwards(side) * (place.x - arm.shoulder.x), place.y - arm.shoulder.y, 0} * (1 / arm.reach());
  }
  motion::Vec3 on_artboard(landmarks::Side side, motion::Vec3 place) const {
    const Arm& arm = arms[side].value();
    return arm.shoulder + motion::Vec3{outwards(side) * place.x, place.y, 0} * arm.reach();
  }
  /// The sign of x that leads away from the body.
  static double outwards(landmarks::Side side) { return side == landmarks::left ? 1 : -1; }
};

}  // namespace animaudit::gesture
