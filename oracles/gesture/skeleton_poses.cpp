#include "oracles/gesture/skeleton_poses.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/kinematics.hpp"

namespace animaudit::gesture {

using namespace landmarks;
using motion::Vec3;

namespace {

template <class Measure>
Vec3 at_start(const Poses& poses, Measure measure) {
  Vec3 start;
  for (std::size_t axis = 0; axis < 3; ++axis)
    start[axis] = start_of(over(poses, [&](const Pose& pose) { return measure(pose)[axis]; }));
  return start;
}

std::size_t first_joint(const std::vector<motion::Joint>& joints, const std::string& wanted, auto fits) {
  for (std::size_t j = 0; j < joints.size(); ++j)
    if (const motion::Words words(joints[j].name); fits(words) && !words.is_rig_helper()) return j;
  throw std::invalid_argument("no joint is named as a " + wanted);
}

/// Twist joints, and those with no bone of their own, are no part of the anatomy.
std::size_t joint_above(const std::vector<motion::Joint>& joints, std::size_t joint) {
  do {
    if (joints[joint].is_root()) throw std::invalid_argument("no arm or neck lies above " + joints[joint].name);
    joint = joints[joint].parent_index();
  } while (motion::Words(joints[joint].name).has({"twist", "roll", "virtual"}));
  return joint;
}

}  // namespace

Poses seen_from_front(Poses poses) {
  const Vec3 rise = at_start(poses, [](const Pose& pose) {
    return is_seen(pose[head]) ? pose[head] - between_shoulders(pose) : between_shoulders(pose) - pose[left_hip];
  });
  std::size_t axis = 1;
  for (const std::size_t other : {0U, 2U})
    if (std::abs(rise[other]) > std::abs(rise[axis])) axis = other;
  Vec3 down;
  down[axis] = rise[axis] > 0 ? -1 : 1;
  Vec3 across = at_start(poses, [](const Pose& pose) { return pose[left_shoulder] - pose[right_shoulder]; });
  across[axis] = 0;
  across = across * (1 / length(across));
  const Vec3 ahead = motion::cross(across, down);
  for (Pose& pose : poses)
    for (Vec3& point : pose) point = {dot(point, across), dot(point, down), dot(point, ahead)};
  return poses;
}

Poses kept_facing(Poses poses) {
  constexpr double largest_turn = 30;
  for (Pose& pose : poses) {
    const Vec3 shoulders = pose[left_shoulder] - pose[right_shoulder];
    const double turn = std::atan2(shoulders.z, shoulders.x) / motion::radians_per_degree;
    if (!(std::abs(turn) > largest_turn)) continue;
    // What is left of the turn fades out, so that a forward lean is not seen as a sideways one for long.
    const double kept = std::max(0.0, 2 * largest_turn - std::abs(turn));
    const motion::Quat back = motion::about_axis(1, turn - std::copysign(kept, turn));
    const Vec3 centre = between_shoulders(pose);
    for (Vec3& point : pose) point = centre + rotate(back, point - centre);
  }
  return poses;
}

Poses poses_of(const motion::Motion& motion) {
  const std::vector<motion::Joint>& joints = motion.joints();
  std::map<Part, std::size_t> index;
  for (const Side side : both_sides) {
    const std::string name = name_of(side);
    index[on_side(left_wrist, side)] = first_joint(joints, name + " hand or wrist", [&](const motion::Words& words) {
      return words.is_hand() && words.is_on(side);
    });
    index[on_side(left_elbow, side)] = joint_above(joints, index[on_side(left_wrist, side)]);
    index[on_side(left_shoulder, side)] = joint_above(joints, index[on_side(left_elbow, side)]);
  }
  const auto is_head = [](const motion::Joint& joint) {
    const motion::Words words(joint.name);
    return words.has({"head"}) && !words.is_rig_helper();
  };
  if (const auto found = std::find_if(joints.begin(), joints.end(), is_head); found != joints.end()) {
    index[head] = static_cast<std::size_t>(found - joints.begin());
    index[neck] = joint_above(joints, index[head]);
    while (!joints[index[neck]].is_root() &&
           motion::Words(joints[joints[index[neck]].parent_index()].name).has({"neck"}))
      index[neck] = joints[index[neck]].parent_index();
  } else {
    // With no head, the root tells which way is up.
    index[left_hip] = 0;
  }

  const motion::Tracks positions = motion::world_positions(motion);
  Poses frames(motion.frame_count(), unseen_pose());
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    for (const auto& [part, joint] : index) frames[frame][part] = positions.vec3(3 * joint, frame);
  return frames;
}

}  // namespace animaudit::gesture
