#pragma once

// How far a human's joints are bent and twisted, in degrees.

#include "oracles/motion/human.hpp"

namespace animaudit::motion {

class Posture {
 public:
  Posture(const Clip& clip, const Human& human);

  /// Whether the toes and the knees say that the limbs named left are on the right.
  bool is_mirrored() const { return facing_ < 0; }
  /// Whether the turns below mean anything. They do not for motion that was recorded as positions.
  bool has_turns() const { return has_turns_; }

  /// How far a knee or an elbow is bent, if that is the wrong way; else 0.
  double knee_backwards(std::size_t side, std::size_t frame) const;
  double elbow_backwards(std::size_t side, std::size_t frame) const;
  /// The turn of `joint` against `ancestor`, from the neutral pose.
  double turn(std::size_t joint, std::size_t ancestor, std::size_t frame) const;
  /// That of the hand about the forearm, against the upper arm.
  double forearm_twist(std::size_t side, std::size_t frame) const;

 private:
  Vec3 way(std::size_t from, std::size_t to, std::size_t frame) const {
    return direction_of(clip_.position(to, frame) - clip_.position(from, frame));
  }
  Vec3 way_at_rest(std::size_t from, std::size_t to) const {
    return direction_of(human_.rest_places[to] - human_.rest_places[from]);
  }
  /// From the neutral pose, in the axes of the world at rest.
  Quat change(std::size_t joint, std::size_t ancestor, std::size_t frame) const;
  double bend_towards(const Limb& limb, Vec3 wrong_way, std::size_t frame) const;
  /// In degrees, whichever way it goes.
  double knee_bend(std::size_t side, std::size_t frame) const;
  /// The cosine of how far that bend is from the side that the names say is behind.
  double shin_behind(std::size_t side, std::size_t frame) const;
  double find_facing() const;

  const Clip& clip_;
  const Human& human_;
  bool has_turns_;
  double facing_ = 1;
};

}  // namespace animaudit::motion
