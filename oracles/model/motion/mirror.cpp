#include "oracles/model/motion/mirror.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::motion {
namespace {

void exchange_sides(std::vector<Joint>& joints) {
  constexpr std::string_view left = "left";
  std::vector<std::string> names;
  names.reserve(joints.size());
  for (const Joint& joint : joints) names.push_back(joint.part_name());
  names = plain_names(std::move(names));
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    if (!names[joint].starts_with(left)) continue;
    const auto twin = std::ranges::find(names, "right" + names[joint].substr(left.size()));
    if (twin == names.end()) continue;
    Joint& other = joints[static_cast<std::size_t>(twin - names.begin())];
    std::swap(joints[joint].name, other.name);
    std::swap(joints[joint].role, other.role);
  }
}

}  // namespace

Motion mirrored(const Motion& motion) {
  std::vector<Joint> joints = motion.joints();
  exchange_sides(joints);
  for (Joint& joint : joints) {
    joint.rest = {reflected(joint.rest.translation), reflected(joint.rest.rotation), joint.rest.scale};
    for (Vec3& end : joint.end_sites) end = reflected(end);
  }
  Motion made = motion.with_joints(std::move(joints));
  for (std::size_t joint = 0; joint < made.joints().size(); ++joint) {
    for (std::size_t frame = 0; frame < made.frame_count(); ++frame) {
      made.set_rotation(joint, frame, reflected(motion.rotation(joint, frame)));
      if (made.joints()[joint].translates)
        made.set_translation(joint, frame, reflected(motion.translation(joint, frame)));
    }
  }
  return made;
}

}  // namespace animaudit::motion
