#pragma once

// Measures how far capsules around the bones overlap.

#include <string>
#include <vector>

#include "oracles/asset/metric.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

struct Capsule {
  std::string name;
  std::size_t from = 0;
  std::size_t to = 0;
  double radius = 0;
};

/// Those that share no joint, and so can collide.
std::vector<std::pair<const Capsule*, const Capsule*>> colliding_pairs(const std::vector<Capsule>& capsules);
/// At each frame, in S; 0 where they are apart.
Series overlaps(const Clip& clip, const Capsule& a, const Capsule& b);

struct Penetration {
  double deepest = 0;
  double summed = 0;  ///< over all frames and pairs
  std::size_t frame = 0;
  std::string parts;  ///< those of the deepest

  /// In S, as goldens keep them.
  Metrics metrics(const Clip& clip) const;
};

Penetration penetration_of(const Clip& clip, const std::vector<Capsule>& capsules);

}  // namespace animaudit::motion
