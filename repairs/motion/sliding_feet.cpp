// Keeps planted feet from sliding.

#include "repairs/motion/planting.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

FrameRange stop_slide(const Mending& mending, const Target& target) {
  // The contacts beside those that slid furthest mostly slide too, and the repair needs room to ease in.
  constexpr double margin_seconds = 1;
  return plant_feet(mending, Ground(mending, *target.finding),
                    mending.widened(target.finding->frames.value(), mending.frames_in(margin_seconds)),
                    static_cast<Planting>(target.attempt));
}

}  // namespace

const Repair sliding_feet{
    .done = "each foot is pinned where it is planted",
    .shows = true,
    .attempts = 3,
    // A cycle in place, which is measured in per cent, is meant to slide.
    .applies = [](const checks::Finding& finding,
                  std::string_view kind) { return is_on_frames(finding, kind) && finding.unit != "%"; },
    .make = by_finding<stop_slide>};

}  // namespace animaudit::repairs
