#include "oracles/model/motion/anatomy.hpp"

#include <algorithm>
#include <initializer_list>

#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/legs.hpp"

namespace animaudit::motion {
namespace {

std::vector<bool> find_travel_carriers(const std::vector<Joint>& joints) {
  std::vector<std::size_t> children(joints.size());
  for (const Joint& joint : joints)
    if (!joint.is_root()) ++children[joint.parent_index()];
  std::vector<bool> carries(joints.size());
  for (std::size_t j = 0; j < joints.size(); ++j) {
    if (joints[j].is_root() || joints[j].is_free) {
      carries[j] = true;
      continue;
    }
    const std::size_t p = joints[j].parent_index();
    const bool under_dummy = carries[p] && (joints[p].is_root() || joints[p].rest.translation == Vec3{});
    carries[j] = joints[j].translates && under_dummy && (children[p] == 1 || !joints[p].translates);
  }
  return carries;
}

template <class BoneOf>
double longest_path(const Motion& motion, BoneOf bone_of) {
  const std::vector<Joint>& joints = motion.joints();
  std::vector<double> scale(joints.size(), 1);
  for (std::size_t j = 0; j < joints.size(); ++j) {
    if (motion.frame_count() > 0) scale[j] = length(motion.scale(j, 0)) / std::numbers::sqrt3;
    if (!joints[j].is_root()) scale[j] *= scale[joints[j].parent_index()];
  }
  std::vector<double> reach(joints.size());
  double longest = 0;
  for (std::size_t j = joints.size(); j-- > 0;) {
    if (joints[j].is_root()) continue;
    const std::size_t p = joints[j].parent_index();
    const double branch = reach[j] + length(bone_of(j)) * scale[p];
    longest = std::max(longest, reach[p] + branch);
    reach[p] = std::max(reach[p], branch);
  }
  return longest;
}

double find_size(const Motion& motion, const std::vector<bool>& carries_travel) {
  const std::vector<Joint>& joints = motion.joints();
  double size =
      longest_path(motion, [&](std::size_t j) { return carries_travel[j] ? Vec3{} : joints[j].rest.translation; });
  // Trackers and point clouds have no bones; their spread serves.
  if (size == 0 && motion.frame_count() > 0)
    size = longest_path(motion, [&](std::size_t j) { return motion.translation(j, 0); });
  for (std::size_t j = 0; size == 0 && j < joints.size(); ++j)
    for (const Vec3& tip : joints[j].end_sites) size = std::max(size, length(tip));
  return size > 0 && std::isfinite(size) ? size : 1;
}

}  // namespace

Anatomy find_anatomy(const Motion& motion) {
  const std::vector<Joint>& joints = motion.joints();
  Anatomy anatomy{.carries_travel = find_travel_carriers(joints), .is_detail = std::vector<bool>(joints.size())};
  anatomy.size = find_size(motion, anatomy.carries_travel);

  std::vector<bool> in_hand(joints.size());
  std::vector<bool> in_foot(joints.size());
  std::vector<bool> in_toe(joints.size());
  for (std::size_t j = 0; j < joints.size(); ++j) {
    if (joints[j].is_root()) continue;
    const std::size_t p = joints[j].parent_index();
    const Words words(joints[j].part_name());
    in_hand[j] = in_hand[p] || words.is_hand();
    in_foot[j] = in_foot[p] || (words.is_foot() && !words.is_rig_helper());
    in_toe[j] = in_toe[p] || (in_foot[p] && words.is_toe());
    anatomy.is_detail[j] = anatomy.is_detail[p] || in_toe[j] || words.is_finger_or_face() ||
                           (in_hand[p] && (!words.is_hand() || words.has({"middle", "ring"})));
    if (!joints[j].is_free && in_foot[j] && !in_toe[p] && (in_toe[j] || words.is_foot()) && !words.is_rig_helper()) {
      std::erase(anatomy.feet, p);
      anatomy.feet.push_back(j);
    }
  }
  if (anatomy.feet.empty()) anatomy.feet = feet_among_markers(joints);
  if (anatomy.feet.empty()) anatomy.feet = feet_by_shape(joints, anatomy.size);
  return anatomy;
}

std::size_t common_ancestor(const std::vector<Joint>& joints, const std::vector<std::size_t>& members) {
  std::size_t ancestor = members.front();
  for (std::size_t other : members) {
    while (other != ancestor) {
      std::size_t& later = other > ancestor ? other : ancestor;
      if (joints[later].is_root()) break;
      later = joints[later].parent_index();
    }
  }
  while (std::find(members.begin(), members.end(), ancestor) != members.end() && !joints[ancestor].is_root())
    ancestor = joints[ancestor].parent_index();
  return ancestor;
}

}  // namespace animaudit::motion
