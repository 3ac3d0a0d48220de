#pragma once

// How far a human's joints are bent and twisted, in degrees, at each frame.

#include "oracles/model/motion/body_kernels.hpp"
#include "oracles/model/motion/human.hpp"

namespace animaudit::motion {

class Posture {
 public:
  Posture(const Clip& clip, const Human& human);

  /// Whether the toes and the knees say that the limbs named left are on the right.
  bool is_mirrored() const { return facing_ < 0; }
  /// Whether the turns below mean anything. They do not for motion that was recorded as positions.
  bool has_turns() const { return has_turns_; }

  /// How far a knee or an elbow is bent, if that is the wrong way; else 0.
  Series knee_backwards(std::size_t side) const;
  Series elbow_backwards(std::size_t side) const;
  /// The turn of `joint` against `ancestor`, from the neutral pose.
  Series turn(std::size_t joint, std::size_t ancestor) const;
  /// The turn of `joint` from how it mostly is in this clip, for a rig that has no neutral pose.
  Series turn_from_usual(std::size_t joint) const;
  bool is_mostly_near_rest(std::size_t joint) const;
  /// The larger of a hand's turn and its twist about the forearm, which is taken against the upper arm.
  Series hand_twist(std::size_t side) const;

 private:
  struct Knee {
    Series bend;    ///< whichever way it goes
    Series behind;  ///< the cosine of how far that is from the side that the names say is behind
  };

  Vec3 way_at_rest(std::size_t from, std::size_t to) const {
    return direction_of(human_.rest_places[to] - human_.rest_places[from]);
  }
  /// From the neutral pose, in the axes of the world at rest.
  kernels::TurnChain change(std::size_t joint, std::size_t ancestor) const;
  Series bend_towards(const Limb& limb, Vec3 wrong_way) const;
  Knee measure_knee(std::size_t side) const;
  double find_facing() const;

  const Clip& clip_;
  const Human& human_;
  bool has_turns_;
  std::array<Knee, 2> knees_;
  double facing_ = 1;
};

}  // namespace animaudit::motion
