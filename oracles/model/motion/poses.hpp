#pragma once

// Motion in double precision, and ways to reshape it.

#include <span>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// Motion in double precision, for conversions. Each array runs frame after frame.
struct Poses {
  std::vector<Joint> joints;
  double frame_time = 0;
  std::vector<Quat> rotations;
  std::vector<Vec3> translations;  ///< local; the offset for a joint that does not translate
  bool bones_are_assumed = false;
  bool bones_are_typical = false;
  std::optional<double> metres_per_unit;
  World world;

  /// `frames` frames of the rest pose.
  static Poses at_rest(std::vector<Joint> joints, double frame_time, std::size_t frames);
  /// From world positions. Each joint gets the least turn that points its bones the right way, so twist is lost.
  static Poses from_positions(std::vector<Joint> joints, double frame_time, std::span<const Vec3> positions);

  std::size_t frame_count() const { return joints.empty() ? 0 : rotations.size() / joints.size(); }
  std::size_t at(std::size_t frame, std::size_t joint) const { return frame * joints.size() + joint; }

  Motion to_motion() const;
  /// These three need parents before their children.
  std::vector<Vec3> world_positions() const;
  Poses in_depth_first_order() const;
  /// Every nth frame from the first, cut to a multiple.
  Poses thinned(std::size_t every, std::size_t multiple_of) const;
};

/// As Poses::from_positions, for a recording too long to hold in doubles. Rows 3j to 3j + 2 hold joint j.
Motion motion_through(std::vector<Joint> joints, double frame_time, const Tracks& positions, std::size_t frames);

/// The least rotation that turns one direction into another; none if either has no length.
Quat rotation_between(Vec3 from, Vec3 to);
Quat from_rotation_vector(Vec3 radians);

}  // namespace animaudit::motion
