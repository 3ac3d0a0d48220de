// Filters a shake out of the joints that have it.

#include <algorithm>
#include <array>
#include <numbers>

#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

using motion::Vec3;

/// A windowed sinc, from its middle outwards. Unlike a blur, it leaves slower motion its full size.
std::vector<double> low_pass(double cycles_a_frame) {
  constexpr double cycles_reached = 1.5;
  const auto reach = static_cast<std::size_t>(std::ceil(cycles_reached / cycles_a_frame));
  std::vector<double> weights{1};
  double sum = 1;
  for (std::size_t away = 1; away < reach; ++away) {
    const double phase = 2 * std::numbers::pi * cycles_a_frame * static_cast<double>(away);
    sum += 2 *
           weights.emplace_back(std::sin(phase) / phase * (1 + std::cos(std::numbers::pi * share_of(away, reach))) / 2);
  }
  for (double& weight : weights) weight /= sum;
  return weights;
}

/// What the filter adds to a frame. Past an end of the clip, the motion is taken to go on as it came.
Vec3 correction_at(const Track& track, std::size_t frame, const std::vector<double>& weights) {
  const std::size_t last = track.last_frame();
  const auto mirrored = [&](std::size_t end, std::size_t inner) {
    return track.between(frame, end) * 2 - track.between(frame, inner);
  };
  Vec3 sum;
  for (std::size_t away = 1; away < weights.size(); ++away) {
    const Vec3 earlier = away <= frame ? track.between(frame, frame - away) : mirrored(0, std::min(away - frame, last));
    const Vec3 later = frame + away <= last ? track.between(frame, frame + away)
                                            : mirrored(last, last - std::min(frame + away - last, last));
    sum = sum + (earlier + later) * weights[away];
  }
  return sum;
}

FrameRange filter_shake(const Mending& mending, const Target& target) {
  constexpr std::array<double, 3> cutoffs{8, 5.5, 3.5};  // Hz, by attempt
  constexpr double slowest_rate = 30;                    // under it, the cutoff falls with the rate
  constexpr double fade_seconds = 0.07;
  const double frame_time = mending.motion().frame_time();
  const std::vector<double> weights =
      low_pass(cutoffs.at(static_cast<std::size_t>(target.attempt)) * std::min(frame_time, 1 / slowest_rate));
  const std::size_t fade = mending.frames_in(fade_seconds * (1 + target.attempt));
  const FrameRange whole = mending.widened(target.finding->frames.value(), mending.clip->frames_per_tick());
  const FrameRange frames = mending.widened(whole, fade);
  for (const std::size_t joint : mending.joints_of(*target.finding)) {
    Track track(mending.motion(), joint, true);
    std::vector<Vec3> corrections;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
      const std::size_t outside = frame < whole.first ? whole.first - frame : frame - std::min(frame, whole.last);
      corrections.push_back(correction_at(track, frame, weights) * eased(1 - share_of(outside, fade + 1)));
    }
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
      track.add(frame, corrections[frame - frames.first]);
  }
  return frames;
}

}  // namespace

const Repair shakes{.done = "the shake is filtered out",
                    .shows = true,
                    .attempts = 3,
                    .applies = is_on_frames,
                    .make = by_finding<filter_shake>};

}  // namespace animaudit::repairs
