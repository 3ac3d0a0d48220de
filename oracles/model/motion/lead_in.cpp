#include "oracles/model/motion/lead_in.hpp"

#include <algorithm>
#include <array>

namespace animaudit::motion {
namespace {

/// The sum over the body's joints, in degrees, of `turn(joint)`.
template <class Turn>
double over_body(const Clip& clip, Turn turn) {
  double sum = 0;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (!clip.anatomy().is_detail[j] && !clip.joints()[j].is_helper) sum += turn(j);
  return sum;
}

double from_rest(const Clip& clip, std::size_t frame) {
  return over_body(clip, [&](std::size_t j) {
    return clip.anatomy().carries_travel[j]
               ? 0
               : angle_between(clip.joints()[j].rest.rotation, clip.motion().rotation(j, frame));
  });
}

}  // namespace

bool starts_at_rest(const Clip& clip) {
  constexpr std::size_t later = 8;
  return 3 * from_rest(clip, 0) < from_rest(clip, std::min(later, clip.frame_count() - 1));
}

std::size_t find_lead_in(const Clip& clip) {
  constexpr std::size_t longest_blend = 6;
  constexpr std::size_t frames_after = 3;
  constexpr double least_turn = 45;
  if (clip.frame_count() < longest_blend + frames_after + 1) return 0;
  const auto between = [&](std::size_t from, std::size_t to) {
    return [&clip, from, to](std::size_t j) {
      return angle_between(clip.motion().rotation(j, from), clip.motion().rotation(j, to));
    };
  };
  std::array<double, longest_blend + frames_after + 1> steps{};
  const auto measure_steps = [&](std::size_t first, std::size_t last) {
    for (std::size_t frame = first; frame <= last; ++frame) steps[frame] = over_body(clip, between(frame - 1, frame));
  };
  constexpr double least_contrast = 2;
  measure_steps(1, 1);
  measure_steps(steps.size() - 1, steps.size() - 1);
  // Most clips begin no faster than they go on, which two steps are enough to show.
  if (!(steps[1] > least_contrast * steps.back())) return 0;
  measure_steps(2, steps.size() - 2);
  const double usual = *std::max_element(steps.end() - frames_after, steps.end());
  // A rest pose is evidence of its own. Any other pose must be left far faster than a strike begins.
  const bool is_at_rest = starts_at_rest(clip);
  if (clip.motion().keys && !is_at_rest) return 0;
  const double contrast = is_at_rest ? least_contrast : 5;
  if (!(steps[1] > contrast * usual)) return 0;
  std::size_t end = 1;
  while (end < longest_blend && steps[end + 1] > 2 * usual && steps[end + 1] > steps[1] / 20) ++end;
  // A move that is performed gathers speed, and a blend starts at its fastest.
  if (2 * steps[1] < *std::max_element(steps.begin(), steps.end())) return 0;
  // An animator does leave the rest pose in a few frames.
  constexpr double longest_keyed_blend = 0.06;
  if (clip.motion().keys && end > 1 && static_cast<double>(end) / clip.fps() > longest_keyed_blend) return 0;
  const double far_joints = over_body(clip, [&](std::size_t j) { return between(0, end)(j) > least_turn ? 1 : 0; });
  return far_joints >= (end == 1 ? 1 : 2) ? end : 0;
}

}  // namespace animaudit::motion
