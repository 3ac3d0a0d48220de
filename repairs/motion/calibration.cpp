// Takes a calibration pose from the start of a clip.

#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

/// A format that cannot lose frames holds the first pose of the motion instead.
FrameRange drop_lead_in(const Mending& mending, const Target& target) {
  const FrameRange frames{0, target.finding->frames.value().last - 1};
  for (Track& track : Track::all_of(mending.motion())) track.bridge(frames);
  // The rules on feet sample from frame 1. If one frame stays, they go on sampling the frames that they did.
  mending.result.spare_frames = frames.count() - (target.attempt > 0 ? 1 : 0);
  return frames;
}

}  // namespace

const Repair calibration{.done = "the clip starts with its motion",
                         .shows = true,
                         .attempts = 2,
                         .applies = is_on_frames,
                         .make = by_finding<drop_lead_in>};

}  // namespace animaudit::repairs
