#include "oracles/motion/capsules.hpp"

#include <algorithm>

#include "oracles/io/number.hpp"

namespace animaudit::motion {
namespace {

/// How far along the segment from the origin to `end` the point nearest to `point` lies.
double nearest_share(Vec3 end, Vec3 point) {
  return dot(end, end) > 0 ? std::clamp(dot(point, end) / dot(end, end), 0.0, 1.0) : 0;
}

/// Starts where the two lines are nearest, and clamps to each segment in turn.
double segment_distance(Vec3 p, Vec3 p_end, Vec3 q, Vec3 q_end) {
  const Vec3 u = p_end - p;
  const Vec3 v = q_end - q;
  const Vec3 normal = cross(u, v);
  const double start =
      dot(normal, normal) > 0 ? std::clamp(dot(cross(q - p, v), normal) / dot(normal, normal), 0.0, 1.0) : 0;
  const Vec3 on_q = q + v * nearest_share(v, p + u * start - q);
  return length(p + u * nearest_share(u, on_q - p) - on_q);
}

}  // namespace

std::vector<std::pair<const Capsule*, const Capsule*>> colliding_pairs(const std::vector<Capsule>& capsules) {
  std::vector<std::pair<const Capsule*, const Capsule*>> pairs;
  for (auto a = capsules.begin(); a != capsules.end(); ++a)
    for (auto b = a + 1; b != capsules.end(); ++b)
      if (a->from != b->from && a->from != b->to && a->to != b->from && a->to != b->to) pairs.emplace_back(&*a, &*b);
  return pairs;
}

double overlap(const Clip& clip, const Capsule& a, const Capsule& b, std::size_t frame) {
  return std::max(0.0, a.radius + b.radius -
                           segment_distance(clip.position(a.from, frame), clip.position(a.to, frame),
                                            clip.position(b.from, frame), clip.position(b.to, frame)));
}

Penetration penetration_of(const Clip& clip, const std::vector<Capsule>& capsules) {
  Penetration result;
  for (const auto& [a, b] : colliding_pairs(capsules)) {
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
      const double depth = overlap(clip, *a, *b, frame);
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
