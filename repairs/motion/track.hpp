#pragma once

// One joint's rotations or translations, with the same arithmetic for both. Euler angles play no part.

#include <vector>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::repairs {

/// A difference between two frames is a vector: a turn in degrees about axes of the parent, or a move.
class Track {
 public:
  Track(motion::Motion& motion, std::size_t joint, bool is_rotation)
      : motion_(motion), joint_(joint), is_rotation_(is_rotation) {}

  /// The rotations of every joint, and the translations of those that have any.
  static std::vector<Track> all_of(motion::Motion& motion);

  std::size_t joint() const { return joint_; }
  bool is_rotation() const { return is_rotation_; }
  std::size_t last_frame() const { return motion_.frame_count() - 1; }
  bool is_finite(std::size_t frame) const { return motion::is_finite(between(frame, frame)); }
  /// The short way round.
  motion::Vec3 between(std::size_t from, std::size_t to) const;
  /// Gives `frame` the value of the frame `base`, plus a difference.
  void set(std::size_t frame, std::size_t base, motion::Vec3 difference = {});
  void add(std::size_t frame, motion::Vec3 difference) {
    if (difference != motion::Vec3{}) set(frame, frame, difference);
  }

  /// Replaces those frames with a curve that meets the motion on both sides, and with `keeps_pace` also its speed. At
  /// an end of the clip it holds the other side.
  void bridge(FrameRange frames, bool keeps_pace = true);

 private:
  motion::Motion& motion_;
  std::size_t joint_;
  bool is_rotation_;
};

/// From 0 to 1, with no speed at either end.
double eased(double share);
inline double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace animaudit::repairs
