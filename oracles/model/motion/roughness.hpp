#pragma once

#include <vector>

#include "oracles/model/motion/clip.hpp"

// How smooth the path of one point is. Lengths are in S, and times in frames.
namespace animaudit::motion {

using Path = std::vector<Vec3>;

/// S/s².
inline constexpr double usual_dead_band = 1;
inline double per_frame_squared(const Clip& clip, double acceleration) {
  return acceleration / (clip.fps() * clip.fps());
}

/// In the world, over `size` or else the clip's own S.
Path path_of(const Clip& clip, std::size_t joint, double size = 0);
Path difference(Path path, const Path& less);

/// For a frame with one on each side.
inline Vec3 acceleration(const Path& path, std::size_t frame) {
  return path[frame + 1] - path[frame] * 2 + path[frame - 1];
}
/// The frames whose acceleration points against that of the frame before, both being over the dead band. A swing as
/// steep that has one frame on its zero counts too.
std::vector<std::size_t> reversal_frames(const Path& path, double dead_band);
/// The mean length of the third differences.
double mean_jerk(const Path& path);
/// The mean distance between points `stride` frames apart, which noise hardly changes.
double mean_travel(const Path& path, std::size_t stride);

/// The step into `frame` less the mean of its neighbours; at either end, less its one neighbour.
Vec3 jump(const Path& path, std::size_t frame);
/// The length of that jump where the path is displaced, and 0 where it only changes speed, as a foot does on landing.
double snap(const Path& path, std::size_t frame);

}  // namespace animaudit::motion
