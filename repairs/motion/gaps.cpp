// Fills the frames in which a joint holds NaN.

#include <fmt/core.h>

#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

FrameRange fill_gap(const Mending& mending, const Target& target) {
  constexpr double longest_gap = 1;  // seconds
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

}  // namespace

const Repair gaps{
    .done = "the gap is bridged", .shows = true, .attempts = 2, .applies = is_on_frames, .make = by_finding<fill_gap>};

}  // namespace animaudit::repairs
