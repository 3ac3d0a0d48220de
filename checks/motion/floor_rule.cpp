// Whether the feet keep to the floor.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/motion/footing.hpp"
#include "checks/rules.hpp"
#include "oracles/model/motion/contacts.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Footing;

constexpr Option max_sink{
    .key = "max_sink",
    .unit = "S",
    .fallback = 0.03,
    .doc = "How far a foot may go under the floor. S is the skeleton's size: its longest path, hand to foot."};
constexpr Option max_hover{.key = "max_hover",
                           .unit = "S",
                           .fallback = 0.1,
                           .doc = "How far over a declared floor the feet may stay for a whole clip."};

constexpr Option max_drift{
    .key = "max_drift",
    .unit = "S",
    .fallback = 0.05,
    .doc = "How far planted feet may be over a declared floor, and how far they may drift up or down over the clip."};

/// Stairs and slopes change a foot's height between its contacts. A drifting root changes it during them.
std::optional<Event> drift_of(const Clip& clip, const std::vector<motion::Contact>& contacts, double limit) {
  constexpr std::size_t fewest_contacts = 4;
  if (contacts.size() < fewest_contacts) return std::nullopt;
  const FrameRange frames{contacts.front().frames.first, contacts.back().frames.last};
  const double change = (contacts.back().height - contacts.front().height) / clip.size();
  const double pace = change / static_cast<double>(frames.count()) * clip.fps();
  double seconds = 0;
  double drifting = 0;
  for (const motion::Contact& contact : contacts) {
    seconds += contact.seconds;
    if (contact.rise / pace > 0.5 && contact.rise / pace < 2) drifting += contact.seconds;
  }
  if (!(std::abs(change) > limit) || 2 * drifting < seconds) return std::nullopt;
  return Event{contacts.back().foot, frames, frames.last, change, limit, "S"};
}

/// The stretches, longer than any jump, in which the feet stand in the air.
std::vector<Event> floating_events(const Clip& clip, const Footing& footing, double floor, double limit) {
  constexpr double longest_jump = 1.2;
  const auto height = [&](std::size_t frame) { return (lowest_foot(clip, footing, frame) - floor) / clip.size(); };
  // Without toes, the lowest joint is an ankle.
  constexpr double ankle_height = 0.03;
  const bool has_toes = clip.anatomy().is_detail[footing.feet.front()];
  std::vector<Event> events;
  for (const auto& run : runs_where(clip.lead_in(), clip.frame_count(), [&](std::size_t frame) {
         return height(frame) > limit + (has_toes ? 0 : ankle_height);
       })) {
    if (static_cast<double>(run.count()) / clip.fps() <= longest_jump) continue;
    std::vector<double> heights;
    for (std::size_t frame = run.first; frame <= run.last; ++frame) heights.push_back(height(frame));
    events.push_back({footing.feet.front(), run, run.last, motion::median(heights), limit, "S"});
  }
  return events;
}

/// Whether the clip says by itself that its floor is at 0: it stands there for the most part, or at first.
bool stands_on_zero(const Clip& clip, const Footing& footing, const std::vector<motion::Contact>& contacts,
                    double slack) {
  return footing.stance_height >= -slack * clip.size() ||
         (!contacts.empty() && std::abs(contacts.front().height) <= slack * clip.size() &&
          drift_of(clip, contacts, slack));
}

void check_floor(const Clip& clip, Context& context) {
  const Setting* declared = context.setting(floor_height);
  // One who declares a floor wants a verdict on a body that lies on it too.
  const auto footing = footing_of(clip, context, declared != nullptr ? std::optional<std::size_t>(1) : std::nullopt);
  if (!footing) return;
  const double floor = declared != nullptr ? declared->number : footing->floor;
  const bool is_given = declared != nullptr || clip.motion().world.floor != motion::World::Floor::unsaid;
  // People's legs differ from a typical body's by as much as the usual limit.
  const double limit =
      context.number(max_sink) * (clip.motion().bones_are_typical && context.setting(max_sink) == nullptr ? 3 : 1);
  const std::vector<motion::Contact>& contacts = contacts_of(clip, *footing, context);
  const bool knows_floor = is_given || stands_on_zero(clip, *footing, contacts, limit);

  std::vector<Event> events;
  Event lowest{.measured = -std::numeric_limits<double>::infinity()};
  // Frame 0 may be a calibration pose that was put anywhere.
  const std::size_t first = std::max<std::size_t>(clip.lead_in(), clip.frame_count() > 2 ? 1 : 0);
  const auto height = [&](std::size_t foot, std::size_t frame) {
    return (clip.path(foot)[footing->up_axis][frame] - floor) / clip.size();
  };
  const auto report = [&](const Event& event, std::string_view what, bool is_under) {
    const Finding finding = finding_of(clip, event, what);
    context.report(finding, finding.subject + (is_under ? ": depth under the floor" : ": height over the floor"),
                   clip.frame_count(), [&](std::size_t frame) {
                     return is_under ? -height(event.joint, frame) : height(event.joint, frame);
                   });
  };
  for (const std::size_t foot : footing->feet) {
    const auto depth = [&](std::size_t frame) { return -height(foot, frame); };
    const float* heights = clip.path(foot)[footing->up_axis];
    Event deepest = peak_of(foot, {first, clip.frame_count() - 1}, context.number(max_hover), "S",
                            [&](std::size_t frame) { return -heights[frame]; });
    deepest.measured = depth(deepest.worst_frame);
    if (deepest.measured > lowest.measured) lowest = deepest;
    if (deepest.measured <= limit || !knows_floor) continue;
    for (const auto& run :
         runs_where(first, clip.frame_count(), [&](std::size_t frame) { return depth(frame) > limit; }))
      events.push_back(peak_of(foot, run, limit, "S", depth));
  }
  for (const Event& event : merge(std::move(events))) report(event, "sinks {} under the floor", true);
  lowest.measured = -lowest.measured;
  if (is_given && lowest.measured > lowest.limit) return report(lowest, "comes no nearer to the floor than {}", false);
  // One who has only raised `max_hover` has said how far the feet may float.
  const double most_drift = context.setting(max_drift) == nullptr && context.setting(max_hover) != nullptr
                                ? context.number(max_hover)
                                : context.number(max_drift);
  if (declared != nullptr)
    for (const Event& event : floating_events(clip, *footing, floor, most_drift))
      context.report(finding_of(clip, event, "and the other feet stay {} over the floor"),
                     "height of the lowest foot, of which the finding gives the median", clip.frame_count(),
                     [&](std::size_t frame) { return (lowest_foot(clip, *footing, frame) - floor) / clip.size(); });
  if (!context.findings().empty()) return;
  if (auto drift = drift_of(clip, contacts, most_drift)) {
    const bool rises = drift->measured > 0;
    drift->measured = std::abs(drift->measured);
    return context.report(
        finding_of(clip, *drift,
                   fmt::format("ends {{}} {} than the first step, and the feet {} while they are planted",
                               rises ? "higher" : "lower", rises ? "rise" : "sink")));
  }
  if (!knows_floor) context.skip("the feet stand well under height 0, so the floor is unknown (set `height`)");
}

}  // namespace

const Rule motion_floor{
    .id = "motion.floor",
    .severity = Severity::warning,
    .summary = "A foot goes through the floor, floats over it, or drifts away from it.",
    .why = "A drifting root or a wrong leg length buries the feet or floats the character.",
    .fix = "Correct the root's height over the frames named, or declare the floor's `height`.",
    .details =
        "Many files have their origin at the hips or at the sensor, so the floor is not always at 0. Without `height`, "
        "or a [layout](motion-data.md#layouts) that says where the floor is, floating is therefore not judged. Nor is "
        "sinking, if the lower foot is more than `max_sink` under 0 for most "
        "of the clip: such a clip is judged only for drift. Feet float if none of them comes down for 1.2 s. They "
        "drift if they rise or sink while they are planted. Stairs are not drift, since the height changes only "
        "between steps.",
    .options = {&floor_height, &max_sink, &max_hover, &max_drift, &foot_joints, &up_axis},
    .checks = {on<check_floor>()}};

}  // namespace animaudit::checks
