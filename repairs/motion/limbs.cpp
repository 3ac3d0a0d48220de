#include "repairs/motion/limbs.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/poses.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {
namespace {

using motion::Motion;
using motion::Quat;
using motion::Vec3;

Placed parent_of(const Motion& motion, std::size_t joint, std::size_t frame) {
  const motion::Joint& own = motion.joints()[joint];
  return own.is_root() ? Placed{} : placed(motion, own.parent_index(), frame);
}

/// By a rotation of the world.
void turn(Motion& motion, std::size_t joint, std::size_t frame, Quat by) {
  const Quat above = parent_of(motion, joint, frame).rotation;
  motion.set_rotation(joint, frame, normalised(inverse(above) * by * above * motion.rotation(joint, frame)));
}

/// The next joint up a limb. One that only twists a bone is passed over.
std::size_t joint_above(const Motion& motion, std::size_t joint) {
  do {
    if (motion.joints()[joint].is_root()) throw Refusal("a foot does not hang from a knee and a hip");
    joint = motion.joints()[joint].parent_index();
  } while (motion::Words(motion.joints()[joint].name).has({"twist", "roll"}));
  return joint;
}

std::size_t ankle_of(const Motion& motion, std::size_t foot) {
  const std::size_t above = joint_above(motion, foot);
  const motion::Words name(motion.joints()[above].part_name());
  return name.is_foot() || name.has({"toe", "toes"}) ? ankle_of(motion, above) : foot;
}

}  // namespace

Placed placed(const Motion& motion, std::size_t joint, std::size_t frame) {
  const Placed above = parent_of(motion, joint, frame);
  return {above.position + rotate(above.rotation, motion.translation(joint, frame)) * above.scale,
          above.rotation * motion.rotation(joint, frame), above.scale * motion.scale(joint, frame).x};
}

Vec3 up_in_parent(const Motion& motion, std::size_t joint, std::size_t frame, std::size_t up_axis) {
  Vec3 up;
  up[up_axis] = 1;
  return rotate(inverse(parent_of(motion, joint, frame).rotation), up);
}

void shift(Motion& motion, std::size_t joint, std::size_t frame, Vec3 by) {
  if (by == Vec3{}) return;
  const Placed above = parent_of(motion, joint, frame);
  motion.set_translation(joint, frame,
                         motion.translation(joint, frame) + rotate(inverse(above.rotation), by) * (1 / above.scale));
}

Leg::Leg(const Motion& motion, std::size_t foot, FrameRange frames)
    : toe(foot), ankle(ankle_of(motion, foot)), knee(joint_above(motion, ankle)), hip(joint_above(motion, knee)) {
  for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
    const Placed top = placed(motion, hip, frame);
    const Vec3 middle = placed(motion, knee, frame).position;
    hinge_ = hinge_ + rotate(inverse(top.rotation),
                             cross(middle - top.position, placed(motion, ankle, frame).position - middle));
  }
  hinge_ = direction_of(hinge_);
}

double Leg::length_at(const Motion& motion, std::size_t frame) const {
  const Vec3 middle = placed(motion, knee, frame).position;
  return length(middle - placed(motion, hip, frame).position) + length(placed(motion, ankle, frame).position - middle);
}

void Leg::reach(Motion& motion, std::size_t frame, Vec3 ankle_goal, Vec3 toe_goal) const {
  const Placed top = placed(motion, hip, frame);
  const Placed foot = placed(motion, ankle, frame);
  const Vec3 thigh = placed(motion, knee, frame).position - top.position;
  const Vec3 shin = foot.position - top.position - thigh;
  const Vec3 sole = placed(motion, toe, frame).position - foot.position;
  const Vec3 way = ankle_goal - top.position;

  // The knee turns about its own hinge, since the plane of a leg that is nearly straight says nothing.
  const Vec3 axis = rotate(top.rotation, hinge_);
  const double along = dot(thigh, axis) * dot(shin, axis);
  const double ahead = dot(thigh, shin) - along;
  const double aside = dot(cross(thigh, shin), axis);
  const double cosine = ((dot(way, way) - dot(thigh, thigh) - dot(shin, shin)) / 2 - along) / std::hypot(ahead, aside);
  const double more_bend = std::acos(std::clamp(cosine, -1.0, 1.0)) - std::abs(std::atan2(aside, ahead));
  const Quat bending = motion::from_rotation_vector(axis * (std::isfinite(more_bend) ? more_bend : 0));
  turn(motion, knee, frame, bending);
  turn(motion, hip, frame, motion::rotation_between(thigh + rotate(bending, shin), way));

  const Placed moved = placed(motion, ankle, frame);
  const Quat aim = toe != ankle ? motion::rotation_between(sole, toe_goal - moved.position) : Quat{};
  turn(motion, ankle, frame, aim * foot.rotation * inverse(moved.rotation));
}

}  // namespace animaudit::repairs
