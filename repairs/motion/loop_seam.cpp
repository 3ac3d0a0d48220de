// Leads the end of a loop into its start, in pose and in speed.

#include <array>

#include "oracles/model/motion/travel.hpp"
#include "repairs/motion/limbs.hpp"
#include "repairs/motion/mending.hpp"
#include "repairs/motion/track.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

using motion::Vec3;

FrameRange close_seam(const Mending& mending, const Target& target) {
  constexpr std::array<double, 3> shares{0.25, 0.5, 1};  // of the clip, by attempt
  constexpr double least_change = 1e-4;
  const std::size_t last = mending.last_frame();
  const std::size_t steps = std::max<std::size_t>(
      2, static_cast<std::size_t>(shares.at(static_cast<std::size_t>(target.attempt)) * static_cast<double>(last)));
  if (steps >= last + (target.attempt > 0 ? 1 : 0)) throw Refusal("the clip is too short to be bent");
  const std::size_t travels = traveller(*mending.clip);
  for (Track& track : Track::all_of(mending.motion())) {
    Vec3 gap = track.between(last, 0);
    // Travel along the ground is no gap, so the root is only brought to its first height.
    if (!track.is_rotation() && (track.joint() == travels || mending.clip->anatomy().carries_travel[track.joint()])) {
      const Vec3 up = up_in_parent(mending.motion(), track.joint(), last, up_of(*mending.clip));
      gap = up * dot(gap, up);
    }
    const Vec3 kick = track.between(0, 1) - track.between(last - 1, last);
    for (std::size_t step = 1; step <= steps && length(gap) + length(kick) > least_change; ++step) {
      const double t = share_of(step, steps);
      track.add(last - steps + step, gap * eased(t) + kick * (static_cast<double>(steps) * t * t * t * (t - 1)));
    }
  }
  return {last - steps, last};
}

}  // namespace

const Repair loop_seam{
    .done = "the end is led into the start",
    .shows = true,
    .attempts = 3,
    .applies = [](const checks::Finding& finding,
                  std::string_view kind) { return is_on_frames(finding, kind) && finding.limit.has_value(); },
    .make = by_finding<close_seam>};

}  // namespace animaudit::repairs
