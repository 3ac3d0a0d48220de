#include "oracles/model/motion/roughness.hpp"

namespace animaudit::motion {

Path path_of(const Clip& clip, std::size_t joint, double size) {
  const Tracks& positions = clip.positions();
  const double scale = 1 / (size > 0 ? size : clip.size());
  Path path(clip.frame_count());
  for (std::size_t frame = 0; frame < path.size(); ++frame) path[frame] = positions.vec3(3 * joint, frame) * scale;
  return path;
}

Path difference(Path path, const Path& less) {
  for (std::size_t frame = 0; frame < path.size(); ++frame) path[frame] = path[frame] - less[frame];
  return path;
}

std::vector<std::size_t> reversal_frames(const Path& path, double dead_band) {
  std::vector<std::size_t> frames;
  for (std::size_t frame = 2; frame + 1 < path.size(); ++frame) {
    const Vec3 before = acceleration(path, frame - 1);
    const Vec3 now = acceleration(path, frame);
    const auto opposes = [&](Vec3 earlier, double band) {
      return dot(earlier, now) < 0 && std::min(dot(earlier, earlier), dot(now, now)) > band * band;
    };
    const bool is_just_past_zero = frame > 2 && dot(before, before) <= dead_band * dead_band;
    if (is_just_past_zero ? opposes(acceleration(path, frame - 2), 2 * dead_band) : opposes(before, dead_band))
      frames.push_back(frame);
  }
  return frames;
}

double mean_jerk(const Path& path) {
  double mean = 0;
  for (std::size_t frame = 2; frame + 1 < path.size(); ++frame)
    mean += length(acceleration(path, frame) - acceleration(path, frame - 1)) / static_cast<double>(path.size() - 3);
  return mean;
}

double mean_travel(const Path& path, std::size_t stride) {
  double mean = 0;
  for (std::size_t frame = stride; frame < path.size(); ++frame)
    mean += length(path[frame] - path[frame - stride]) / static_cast<double>(path.size() - stride);
  return mean;
}

Vec3 jump(const Path& path, std::size_t frame) {
  if (frame < 1 || frame >= path.size() || path.size() < 3) return {};
  const auto step = [&](std::size_t into) { return path[into] - path[into - 1]; };
  return step(frame) -
         (step(frame > 1 ? frame - 1 : frame + 1) + step(frame + 1 < path.size() ? frame + 1 : frame - 1)) * 0.5;
}

double snap(const Path& path, std::size_t frame) {
  const Vec3 here = jump(path, frame);
  // A displacement shows, halved and reversed, on both sides of it. A change of speed shows on one.
  for (const std::size_t beside : {frame - 1, frame + 1})
    if (beside >= 1 && beside < path.size() && !(dot(jump(path, beside), here) < -0.2 * dot(here, here))) return 0;
  return length(here);
}

}  // namespace animaudit::motion
