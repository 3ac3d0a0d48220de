#include "oracles/model/motion/capsules.hpp"

#include "oracles/io/number.hpp"
#include "oracles/model/motion/body_kernels.hpp"

namespace animaudit::motion {

std::vector<std::pair<const Capsule*, const Capsule*>> colliding_pairs(const std::vector<Capsule>& capsules) {
  std::vector<std::pair<const Capsule*, const Capsule*>> pairs;
  for (auto a = capsules.begin(); a != capsules.end(); ++a)
    for (auto b = a + 1; b != capsules.end(); ++b)
      if (a->from != b->from && a->from != b->to && a->to != b->from && a->to != b->to) pairs.emplace_back(&*a, &*b);
  return pairs;
}

Series overlaps(const Clip& clip, const Capsule& a, const Capsule& b) {
  Series depths(clip.frame_count());
  kernels::overlaps({clip.path(a.from), clip.path(a.to)}, {clip.path(b.from), clip.path(b.to)},
                    static_cast<float>((a.radius + b.radius) / clip.size()), clip.size(), depths);
  return depths;
}

Penetration penetration_of(const Clip& clip, const std::vector<Capsule>& capsules) {
  Penetration result;
  for (const auto& [a, b] : colliding_pairs(capsules)) {
    const Series depths = overlaps(clip, *a, *b);
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
      const double depth = depths[frame] * clip.size();
      result.summed += depth;
      if (depth > result.deepest) result = {depth, result.summed, frame, a->name + " and " + b->name};
    }
  }
  return result;
}

Metrics Penetration::metrics(const Clip& clip) const {
  return {{"penetration", io::rounded(deepest / clip.size(), 4), "S", 0.001, FrameRange{frame, frame}},
          {"penetration_sum", io::rounded(summed / clip.size() / clip.fps(), 4), "S·s", 0.0002,
           clip.motion().all_frames()}};
}

}  // namespace animaudit::motion
