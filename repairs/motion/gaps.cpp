// Fills the frames in which a joint holds NaN.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/array_file.hpp"

namespace animaudit::repairs {
namespace {

constexpr double longest_gap = 1;  // seconds
constexpr int attempts_on_joints = 2;

FrameRange fill_gap(const Mending& mending, const Target& target) {
  const FrameRange frames = target.finding->frames.value();
  std::vector<std::pair<Track, FrameRange>> runs;
  for (const Track& track : Track::all_of(mending.motion()))
    for (const FrameRange& run :
         runs_where(frames.first, frames.last + 1, [&](std::size_t frame) { return !track.is_finite(frame); }))
      runs.emplace_back(track, run);
  for (const auto& [track, run] : runs)
    if (run.count() > std::min(mending.frames_in(longest_gap), mending.last_frame()))
      throw Refusal(
          fmt::format("the gap lasts over {} s or the whole clip, so its motion would be made up", longest_gap));
  for (auto& [track, run] : runs) track.bridge(run, target.attempt == 0);
  return frames;
}

/// Each number of a frame goes straight from its value before the gap to that after it.
void bridge_numbers(npy::Array& array, std::size_t frames) {
  const std::size_t width = array.size() / frames;
  for (std::size_t column = 0; column < width; ++column) {
    const auto at = [&](std::size_t frame) { return array.stored(frame * width + column); };
    for (const FrameRange& run : runs_where(0, frames, [&](std::size_t frame) { return !std::isfinite(at(frame)); })) {
      if (run.count() == frames) continue;
      const double before = at(run.first > 0 ? run.first - 1 : run.last + 1);
      const double after = run.last + 1 < frames ? at(run.last + 1) : before;
      for (std::size_t frame = run.first; frame <= run.last; ++frame)
        ArrayFile::set(array, frame * width + column,
                       std::lerp(before, after, share_of(frame + 1 - run.first, run.count() + 1)));
    }
  }
}

/// Where an array holds positions, its rotations are only worked out from them, and are wrong around a gap. So the
/// last attempt is on the numbers themselves.
Edit fill_gaps(const Job& job, std::span<Target> targets) {
  const auto is_last_attempt = [](const Target& target) { return target.attempt == attempts_on_joints; };
  if (job.kind != "tensor" || std::ranges::none_of(targets, is_last_attempt)) return by_finding<fill_gap>(job, targets);
  const motion::Motion& motion = *find_view<motion::Motion>(job.views, targets.front().finding->clip);
  ArrayFile file(job);
  for (npy::Array& array : file.arrays)
    if (ArrayFile::has_a_row_for_each_frame(array, motion.frame_count())) bridge_numbers(array, motion.frame_count());
  for (Target& target : targets) target.stretch = target.finding->frames;
  return file.finish();
}

}  // namespace

const Repair gaps{.done = "the gap is bridged",
                  .shows = true,
                  .attempts = attempts_on_joints + 1,
                  .applies = is_on_frames,
                  .make = fill_gaps};

}  // namespace animaudit::repairs
