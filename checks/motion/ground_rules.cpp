#include "checks/motion/ground_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/motion/joint_patterns.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Footing;

constexpr Option feet{.key = "feet",
                      .type = OptionType::texts,
                      .doc = "The joints that touch the ground, by name or pattern. Found by their names if absent."};
constexpr Option up{
    .key = "up", .type = OptionType::text, .choices = "x|y|z", .doc = "The up axis. Found from the pose if absent."};
constexpr Option max_slide{
    .key = "max_slide", .unit = "S/s", .fallback = 0.2, .doc = "Fastest that a planted foot may move."};
constexpr Option floor_height{.key = "height",
                              .unit = "file units",
                              .min = -std::numeric_limits<double>::infinity(),
                              .doc = "Where the floor is. If absent it is 0, for clips that stand on 0."};
constexpr Option max_sink{
    .key = "max_sink", .unit = "S", .fallback = 0.03, .doc = "How far a foot may go under the floor."};
constexpr Option max_hover{.key = "max_hover",
                           .unit = "S",
                           .fallback = 0.1,
                           .doc = "How far over a declared floor the feet may stay for a whole clip."};

/// Skips or reports by itself when there is none.
std::optional<Footing> footing_of(const Clip& clip, Context& context) {
  const Setting* axis = context.setting(up);
  std::vector<std::size_t> joints;
  for (const std::string& pattern : context.texts(feet))
    for (const std::size_t joint : joints_matching(clip, pattern, context)) joints.push_back(joint);
  if (!context.findings().empty()) return std::nullopt;

  const motion::FootingResult result =
      axis == nullptr && joints.empty()
          ? clip.footing()
          : motion::find_footing(
                clip, joints.empty() ? clip.anatomy().feet : joints,
                axis != nullptr ? std::optional(std::string_view("xyz").find(axis->text)) : std::nullopt);
  if (!result.footing) context.skip(result.why_not);
  return result.footing;
}

void check_foot_slide(const Clip& clip, Context& context) {
  const auto footing = footing_of(clip, context);
  if (!footing) return;
  if (!footing->slide) return context.skip("the clip is too short to measure a foot's speed");
  const motion::Slide& slide = *footing->slide;
  const double limit = context.number(max_slide);
  if (slide.speed <= limit) return;

  Finding finding = finding_of(clip.motion(), {slide.foot, slide.frames, slide.frames.first, slide.speed, limit, "S/s"},
                               "slides along the floor at {}");
  finding.worst_frame.reset();
  const bool in_place = slide.hip_travel <= 0.25;
  if (in_place || slide.share_down < 0.5) {
    finding.severity = Severity::note;
    finding.message += in_place ? "; the clip stays in place, so this may be by design"
                                : "; the feet are seldom down, so this is uncertain";
  }
  context.report(std::move(finding));
}

void check_floor(const Clip& clip, Context& context) {
  const auto footing = footing_of(clip, context);
  if (!footing) return;
  const Setting* declared = context.setting(floor_height);
  const double floor = declared != nullptr ? declared->number : 0;
  const double limit = context.number(max_sink);
  const auto sink = [&](std::size_t foot, std::size_t frame) {
    return (floor - clip.positions().row(3 * foot + footing->up_axis)[frame]) / clip.size();
  };
  if (declared == nullptr && footing->stance_height < -limit * clip.size())
    return context.skip("the feet stand well under height 0, so the floor is unknown (set `height`)");

  std::vector<Event> events;
  Event lowest{.measured = -std::numeric_limits<double>::infinity()};
  // Frame 0 may be a calibration pose that was put anywhere.
  const std::size_t first = clip.frame_count() > 2 ? 1 : 0;
  for (const std::size_t foot : footing->feet) {
    const auto depth = [&](std::size_t frame) { return sink(foot, frame); };
    const Event deepest = peak_of(foot, {first, clip.frame_count() - 1}, context.number(max_hover), "S", depth);
    if (deepest.measured > lowest.measured) lowest = deepest;
    if (deepest.measured <= limit) continue;
    for (const auto& run :
         motion::runs_where(first, clip.frame_count(), [&](std::size_t frame) { return depth(frame) > limit; }))
      events.push_back(peak_of(foot, run, limit, "S", depth));
  }
  for (const Event& event : merge(std::move(events)))
    context.report(finding_of(clip.motion(), event, "sinks {} under the floor"));
  lowest.measured = -lowest.measured;
  if (declared != nullptr && lowest.measured > lowest.limit)
    context.report(finding_of(clip.motion(), lowest, "comes no nearer to the floor than {}"));
}

}  // namespace

const Rule motion_foot_slide{
    .id = "motion.foot-slide",
    .severity = Severity::warning,
    .summary = "A planted foot slides along the floor.",
    .why = "Retargeting and generated motion let the root and the legs disagree, and the character skates.",
    .fix = "Lock the feet during contacts, or scale the root's travel to the legs.",
    .details =
        "The median speed of the slowest foot that is within 0.025 S of the feet's resting height, sampled "
        "near 30 fps. It is only a note when the hips travel under 0.25 S, as in a cycle played in place, or "
        "when a foot is down for under half of the clip.",
    .example = "[rules.motion]\nup = \"z\"\nfeet = [\"paw_*\"]\n",
    .options = {&max_slide, &feet, &up},
    .checks = {on<check_foot_slide>()}};

const Rule motion_floor{
    .id = "motion.floor",
    .severity = Severity::warning,
    .summary = "A foot goes through the floor, or never comes down to it.",
    .why = "A drifting root or a wrong leg length buries the feet or floats the character.",
    .fix = "Correct the root's height over the frames named, or declare the floor's `height`.",
    .details =
        "Many files have their origin at the hips or at the sensor. So without `height`, a clip whose lower "
        "foot is more than `max_sink` under 0 for most of its length is skipped, and hovering is not judged.",
    .options = {&floor_height, &max_sink, &max_hover, &feet, &up},
    .checks = {on<check_floor>()}};

}  // namespace animaudit::checks
