#include "oracles/model/motion/travel.hpp"

namespace animaudit::motion {
namespace {

std::size_t hips_or_carrier(const Clip& clip) {
  if (clip.anatomy().feet.size() > 1) return common_ancestor(clip.joints(), clip.anatomy().feet);
  std::size_t last = 0;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (clip.anatomy().carries_travel[j] && clip.joints()[j].translates) last = j;
  return last;
}

bool leaves_its_place(const Clip& clip, std::size_t joint) {
  constexpr double least_travel = 0.05;
  Vec3 travel = clip.position(joint, clip.frame_count() - 1) - clip.position(joint, 0);
  travel[up_of(clip)] = 0;
  return length(travel) > least_travel * clip.size();
}

}  // namespace

std::size_t up_of(const Clip& clip) { return clip.footing().footing ? clip.footing().footing->up_axis : 1; }

std::size_t traveller(const Clip& clip) {
  const std::size_t usual = hips_or_carrier(clip);
  if (clip.frame_count() < 2 || leaves_its_place(clip, usual)) return usual;
  const std::vector<Joint>& joints = clip.joints();
  const Motion& motion = clip.motion();
  std::vector<std::size_t> carried(joints.size(), 1);
  std::size_t best = usual;
  std::size_t most_carried = 0;
  std::size_t leaving = 0;
  for (std::size_t j = joints.size(); j-- > 0;) {
    if (!joints[j].is_root()) carried[joints[j].parent_index()] += carried[j];
    if (!leaves_its_place(clip, j)) continue;
    ++leaving;
    constexpr float least_shift = 1e-4F;
    if (carried[j] < most_carried || !motion.varies(motion.translation_row(j), motion.scale_row(j), least_shift))
      continue;
    best = j;
    most_carried = carried[j];
  }
  // An arm that reaches out carries a few joints, and is no travel.
  return 2 * leaving > joints.size() && 3 * most_carried > leaving ? best : usual;
}

}  // namespace animaudit::motion
