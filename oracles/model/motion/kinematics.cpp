#include "oracles/model/motion/kinematics.hpp"

#include <algorithm>

#include "oracles/model/motion/kernels.hpp"

namespace animaudit::motion {

Tracks world_positions(const Motion& motion, const std::function<void(const Tracks&, std::size_t)>& after_block) {
  const std::vector<Joint>& joints = motion.joints();
  const std::size_t frames = motion.frame_count();
  std::vector<bool> has_children(joints.size());
  for (const Joint& joint : joints)
    if (!joint.is_root()) has_children[joint.parent_index()] = true;

  // World matrices are needed only by a joint's children, so they are kept for one cache-sized block of frames.
  constexpr std::size_t block = 256;
  Tracks matrices(9 * joints.size(), std::min(block, frames));
  Tracks positions(3 * joints.size(), frames);
  for (std::size_t start = 0; start < frames; start += block) {
    for (std::size_t j = 0; j < joints.size(); ++j) {
      const Joint& joint = joints[j];
      kernels::ChainStep link{.rotation = motion.tracks().in<4>(motion.rotation_row(j), start),
                              .position = positions.out<3>(3 * j, start)};
      for (std::size_t axis = 0; axis < 3; ++axis) link.offset[axis] = static_cast<float>(joint.rest.translation[axis]);
      if (!joint.is_root()) {
        link.parent_matrix = matrices.in<9>(9 * joint.parent_index());
        link.parent_position = positions.in<3>(3 * joint.parent_index(), start);
      }
      if (joint.translates) link.translation = motion.tracks().in<3>(motion.translation_row(j), start);
      if (joint.scales) link.scale = motion.tracks().in<3>(motion.scale_row(j), start);
      if (has_children[j]) link.matrix = matrices.out<9>(9 * j);
      kernels::chain(link, std::min(block, frames - start));
    }
    if (after_block) after_block(positions, std::min(start + block, frames));
  }
  return positions;
}

}  // namespace animaudit::motion
