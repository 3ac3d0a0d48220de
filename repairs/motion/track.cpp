#include "repairs/motion/track.hpp"

#include <algorithm>

#include "oracles/model/motion/poses.hpp"

namespace animaudit::repairs {

using motion::Vec3;

std::vector<Track> Track::all_of(motion::Motion& motion) {
  std::vector<Track> tracks;
  for (std::size_t joint = 0; joint < motion.joints().size(); ++joint) {
    tracks.emplace_back(motion, joint, true);
    if (motion.joints()[joint].translates) tracks.emplace_back(motion, joint, false);
  }
  return tracks;
}

Vec3 Track::between(std::size_t from, std::size_t to) const {
  if (!is_rotation_) return motion_.translation(joint_, to) - motion_.translation(joint_, from);
  const motion::Quat turn = motion_.rotation(joint_, to) * inverse(motion_.rotation(joint_, from));
  return std::isfinite(length(turn)) ? rotation_vector(turn) : Vec3{NAN, NAN, NAN};
}

void Track::set(std::size_t frame, std::size_t base, Vec3 difference) {
  if (!is_rotation_) return motion_.set_translation(joint_, frame, motion_.translation(joint_, base) + difference);
  const motion::Quat from = motion_.rotation(joint_, base);
  motion_.set_rotation(joint_, frame,
                       difference == Vec3{}
                           ? from
                           : normalised(motion::from_rotation_vector(difference * motion::radians_per_degree) * from));
}

void Track::bridge(FrameRange frames, bool keeps_pace) {
  const std::size_t before = frames.first - 1;
  const std::size_t after = frames.last + 1;
  if (frames.first == 0 || frames.last == last_frame()) {
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
      set(frame, frames.first == 0 ? after : before);
    return;
  }
  const auto steps = static_cast<double>(after - before);
  const Vec3 way = between(before, after);
  // How far the speed on each side would take it beyond the straight way.
  const auto surplus = [&](std::size_t from, std::size_t to) {
    const bool is_known = keeps_pace && from < to && to <= last_frame() && motion::is_finite(between(from, to));
    return is_known ? between(from, to) * steps - way : Vec3{};
  };
  const Vec3 leaving = surplus(before - 1, before);
  const Vec3 arriving = surplus(after, after + 1);
  for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
    const double t = share_of(frame - before, after - before);
    set(frame, before, way * t + (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
  }
}

double eased(double share) {
  const double t = std::clamp(share, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

}  // namespace animaudit::repairs
