// Lets the pose move on through frames in which a tracker repeated itself.

#include <fmt/core.h>

#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

FrameRange thaw(const Mending& mending, const Target& target) {
  constexpr double longest_freeze = 1;  // seconds
  const FrameRange held{target.finding->frames.value().first + 1, target.finding->frames.value().last};
  if (held.last == mending.last_frame()) throw Refusal("the clip ends frozen, so there is no pose to move on to");
  if (held.count() > mending.frames_in(longest_freeze))
    throw Refusal(fmt::format("it lasts over {} s, so its motion would be made up", longest_freeze));
  for (Track& track : Track::all_of(mending.motion())) track.bridge(held, target.attempt == 0);
  return held;
}

}  // namespace

const Repair freezes{
    .done = "the pose moves on through those frames",
    .shows = true,
    .attempts = 2,
    .applies = [](const checks::Finding& finding,
                  std::string_view kind) { return is_on_frames(finding, kind) && finding.subject.empty(); },
    .make = by_finding<thaw>};

}  // namespace animaudit::repairs
