#pragma once

// Moves a body and its feet in the world.

#include <optional>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::repairs {

/// Scale is taken to be the same along each axis.
struct Placed {
  motion::Vec3 position;
  motion::Quat rotation;
  double scale = 1;
};

Placed placed(const motion::Motion& motion, std::size_t joint, std::size_t frame);
/// The world's up, as a joint's translation has it.
motion::Vec3 up_in_parent(const motion::Motion& motion, std::size_t joint, std::size_t frame, std::size_t up_axis);
/// `joint` must translate.
void shift(motion::Motion& motion, std::size_t joint, std::size_t frame, motion::Vec3 by);

class Leg {
 public:
  /// The one that ends in that foot or toe. The way that its knee bends is taken from those frames. Throws Refusal.
  Leg(const motion::Motion& motion, std::size_t foot, FrameRange frames);

  /// From the hip to the ankle, when it is straight.
  double length_at(const motion::Motion& motion, std::size_t frame) const;
  /// Two-bone IK. The foot keeps its direction, but for aiming its toe.
  void reach(motion::Motion& motion, std::size_t frame, motion::Vec3 ankle_goal, motion::Vec3 toe_goal) const;

  std::size_t toe;  ///< the ankle itself, for a foot without one
  std::size_t ankle;
  std::size_t knee;
  std::size_t hip;

 private:
  motion::Vec3 hinge_;  ///< in the hip's space
};

}  // namespace animaudit::repairs
