#pragma once

// Finds the parts of a body in a skeleton.

#include <cstddef>
#include <vector>

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// What a skeleton's shape and names say about its joints.
struct Anatomy {
  /// S, the unit of every length limit: the longest path through the skeleton, about 1.3 body heights. Never 0.
  double size = 1;
  /// Joints whose translation places the character and is no bone: a root, and hips under a dummy root.
  std::vector<bool> carries_travel;
  /// Fingers, toes and the face, which capture systems track poorly and a viewer hardly sees.
  std::vector<bool> is_detail;
  /// Where each foot meets the ground: its toes, else the foot itself. Empty if neither names nor shape tell.
  std::vector<std::size_t> feet;
};

/// Parents must come before their children.
Anatomy find_anatomy(const Motion& motion);

/// The lowest joint above all of `members`; a root of the first if they share none.
std::size_t common_ancestor(const std::vector<Joint>& joints, const std::vector<std::size_t>& members);

}  // namespace animaudit::motion
