// Rules on whether a correction comes and goes smoothly.

#include <fmt/core.h>

#include <algorithm>

#include "checks/corrective/correction.hpp"
#include "checks/motion/events.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

// A corrective layer adds no jitter, and is itself smooth.
namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Path;

constexpr Option jitter_metric{.key = "metric",
                               .type = OptionType::text,
                               .choices = "reversals|jerk",
                               .doc = "How jitter is measured; `reversals` if absent."};
constexpr Option max_jerk_growth{
    .key = "max_jerk_growth",
    .unit = "S/s³",
    .fallback = 25,
    .doc = "With the metric `jerk`: how much a joint's mean jerk may grow, on top of an allowance of 10%."};
constexpr Option min_motion{
    .key = "min_motion", .unit = "%", .fallback = 50, .max = 100, .doc = "How much of a joint's motion must be left."};

/// The span of the new reversals that the layer caused. A smooth push on a noisy source also tips a few over the band.
std::optional<FrameRange> layer_reversals(const Correction& pair, std::size_t joint) {
  const Path source = pair.path_off(joint);
  const Path correction = pair.path(joint);
  const std::vector<std::size_t> known = motion::reversal_frames(source, pair.band);
  std::vector<std::size_t> caused;
  for (const std::size_t frame : motion::reversal_frames(pair.path_on(joint), pair.band)) {
    const auto kick = [&](const Path& path) {
      return length(motion::acceleration(path, frame) - motion::acceleration(path, frame - 1));
    };
    if (!std::binary_search(known.begin(), known.end(), frame) &&
        kick(correction) > std::max(kick(source) / 2, pair.band))
      caused.push_back(frame);
  }
  if (20 * caused.size() <= known.size()) return std::nullopt;
  return FrameRange{caused.front(), caused.back()};
}

void report_regression(const Correction& pair, std::size_t joint, Context& context) {
  const Setting* metric = context.setting(jitter_metric);
  const bool by_jerk = metric != nullptr && metric->text == "jerk";
  const double cube = std::pow(pair.off.fps(), 3);
  const double before =
      by_jerk ? motion::mean_jerk(pair.path_off(joint)) * cube : static_cast<double>(pair.reversals[joint][0]);
  const double after =
      by_jerk ? motion::mean_jerk(pair.path_on(joint)) * cube : static_cast<double>(pair.reversals[joint][1]);
  const double limit = by_jerk ? 1.1 * before + context.number(max_jerk_growth) : before;
  if (after <= limit) return;
  const auto frames = by_jerk ? pair.on.motion().all_frames() : layer_reversals(pair, joint);
  if (!frames) return;
  const std::string& name = pair.on.joints()[joint].name;
  const char* unit = by_jerk ? "S/s³" : "reversals";
  context.report({.message = fmt::format("the layer adds jitter to {}, from {} to {} {}", name, text::figure(before, 4),
                                         text::figure(after, 4), unit),
                  .subject = name,
                  .line = pair.on.motion().line_of(frames->first),
                  .frames = frames,
                  .measured = after,
                  .limit = limit,
                  .unit = unit});
}

void report_killed_motion(const Correction& pair, Context& context) {
  constexpr double moving = 0.05;  // S/s
  const auto stride = std::clamp<std::size_t>(static_cast<std::size_t>(std::min(pair.off.fps() / 10, 1e6)), 1,
                                              pair.off.frame_count() / 2);
  const double limit = 100 - context.number(min_motion);
  const Path root_off = pair.path_off(0);
  const Path root_on = pair.path_on(0);
  std::vector<Event> events;
  for (std::size_t j = 0; j < pair.twins.size(); ++j) {
    const double before =
        motion::mean_travel(j > 0 ? motion::difference(pair.path_off(j), root_off) : root_off, stride);
    const double lost =
        100 *
        (1 - motion::mean_travel(j > 0 ? motion::difference(pair.path_on(j), root_on) : root_on, stride) / before);
    if (before * pair.off.fps() > moving * static_cast<double>(stride) && lost > limit)
      events.push_back({j, pair.on.motion().all_frames(), 0, lost, limit, "%"});
  }
  for (const Event& event : merge(std::move(events))) {
    Finding finding =
        finding_of(pair.on, event, "loses {} of its motion to the layer, which hides jitter and does not cure it");
    finding.severity = Severity::warning;
    context.report(std::move(finding));
  }
}

void check_added_jitter(const Clip& off, const Clip& on, Context& context) {
  const Correction* pair = Correction::of(off, on, context);
  if (pair == nullptr) return;
  std::vector<std::string> noisy;
  for (std::size_t j = 0; j < pair->twins.size(); ++j) {
    report_regression(*pair, j, context);
    if (pair->reversals[j][0] > 0) noisy.push_back(on.joints()[j].name);
  }
  report_killed_motion(*pair, context);
  context.report(
      {.message =
           pair->figures() +
           (noisy.empty() ? "" : fmt::format("; the source has reversals of its own, at {}", text::listing(noisy, 3))),
       .subject = "figures",
       .frames = on.motion().all_frames(),
       .severity = Severity::note});
}

/// `find(path, add)` calls `add(frames, measured)` for each fault in one joint's correction.
template <class Find>
void on_corrections(const Clip& off, const Clip& on, double limit, std::string_view unit, std::string_view wording,
                    const char* what, Context& context, Find find) {
  const Correction* pair = Correction::of(off, on, context);
  if (pair == nullptr) return;
  std::vector<Event> events;
  for (std::size_t j = 0; j < pair->twins.size(); ++j)
    find(*pair, pair->path(j), [&](FrameRange frames, double measured) {
      if (measured > limit) events.push_back({j, frames, frames.first, measured, limit, unit});
    });
  for (const Event& event : merge(std::move(events))) {
    std::vector<double> series(context.wants_evidence() ? on.frame_count() : 0);
    if (context.wants_evidence())
      find(*pair, pair->path(event.joint), [&](FrameRange frames, double measured) {
        for (std::size_t frame = frames.first; frame <= frames.last; ++frame) series.at(frame) = measured;
      });
    context.report(finding_of(on, event, wording), on.joints()[event.joint].name + ": " + what, series.size(),
                   [&](std::size_t frame) { return series[frame]; });
  }
}

constexpr Option max_snap{.key = "max_jump",
                          .unit = "S",
                          .fallback = 0.02,
                          .doc =
                              "How far the correction's change in one frame may differ from the mean of its changes in "
                              "the frames before and after. S is the skeleton's size: its longest path, hand to foot."};

void check_continuity(const Clip& off, const Clip& on, Context& context) {
  on_corrections(off, on, context.number(max_snap), "S", "is snapped {} by the correction", "snap of the correction",
                 context, [](const Correction&, const Path& path, auto add) {
                   for (std::size_t frame = 1; frame < path.size(); ++frame)
                     add({frame, frame}, motion::snap(path, frame));
                 });
}

constexpr Option max_onset{
    .key = "max_speed",
    .unit = "S/s",
    .fallback = 0.15,
    .doc = "How fast a correction may begin. S is the skeleton's size: its longest path, hand to foot."};

void check_onset(const Clip& off, const Clip& on, Context& context) {
  on_corrections(off, on, context.number(max_onset), "S/s", "is pushed at {} from the correction's first frame",
                 "speed at which a correction begins", context, [](const Correction& pair, const Path& path, auto add) {
                   constexpr double at_rest = 2e-5;
                   for (std::size_t frame = 1; frame + 2 < path.size(); ++frame) {
                     if (length(path[frame - 1]) > at_rest || length(path[frame]) <= at_rest) continue;
                     const auto speed = [&](std::size_t later) {
                       return length(path[frame + later] - path[frame + later - 1]) * pair.on.fps();
                     };
                     // An eased start is still gathering speed in its third step, whatever the rate.
                     if (speed(0) < speed(1) && speed(2) > 1.5 * speed(1)) continue;
                     add({frame, frame}, speed(0));
                   }
                 });
}

constexpr Option most_in_a_row{
    .key = "max_reversals",
    .fallback = 3,
    .min = 1,
    .doc = "For how many frames in a row the correction's acceleration may reverse its direction."};

void check_oscillation(const Clip& off, const Clip& on, Context& context) {
  on_corrections(off, on, context.number(most_in_a_row), "frames", "is pushed back and forth by the correction for {}",
                 "reversals of the correction in a row", context,
                 [](const Correction& pair, const Path& path, auto add) {
                   const std::vector<std::size_t> frames = motion::reversal_frames(path, pair.band);
                   for (std::size_t first = 0, last = 0; first < frames.size(); first = ++last) {
                     while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) ++last;
                     add({frames[first], frames[last]}, static_cast<double>(last - first + 1));
                   }
                 });
}

}  // namespace

const Rule corrective_jitter{
    .id = "corrective.jitter",
    .summary = "A corrective layer adds jitter to a joint, or calms it by killing its motion.",
    .why = "A limb that buzzes is worse to watch than one that grazes the body.",
    .fix = "Smooth the correction over time, and give its zone a soft edge.",
    .details =
        "It compares the motion with the layer off (the source) and on, joint by joint. A reversal is a frame whose "
        "acceleration points against that of the frame before. A new reversal is blamed on the layer if, in that "
        "frame, the correction's acceleration changes by more than `dead_band` and by more than half as much as the "
        "source's does. A joint fails if its count of reversals grows, and those blamed on the layer number over 5% of "
        "the source's own. A joint that keeps less than `min_motion` of its motion is a warning. A note always gives "
        "the figures for jitter and penetration, with the layer off and on.",
    .options = {&jitter_metric, &dead_band, &max_jerk_growth, &min_motion},
    .checks = {on_pair<check_added_jitter>("corrective")}};

const Rule corrective_continuity{.id = "corrective.continuity",
                                 .severity = Severity::warning,
                                 .summary = "A correction snaps on or off.",
                                 .why = "A zone with a hard edge flicks the limb each time that it is crossed.",
                                 .fix = "Fade the correction in over a margin around the contact.",
                                 .options = {&max_snap},
                                 .checks = {on_pair<check_continuity>("corrective")}};

const Rule corrective_onset{
    .id = "corrective.onset",
    .severity = Severity::warning,
    .summary = "A correction starts at full speed.",
    .why = "A plain clamp keeps the position continuous but not the velocity, so the limb seems to hit glass.",
    .fix = "Use a soft clamp, which begins before the contact.",
    .details =
        "It measures the correction's speed in its first frame, after a frame with no correction. A correction that "
        "eases in passes: one that keeps gathering speed, and whose third step is over 1.5 times its second.",
    .options = {&max_onset},
    .checks = {on_pair<check_onset>("corrective")}};

const Rule corrective_oscillation{
    .id = "corrective.oscillation",
    .severity = Severity::warning,
    .summary = "A correction alternates between frames.",
    .why = "A solver that feeds on its own last result pushes out, finds no contact, lets go, and pushes again.",
    .fix = "Solve from the uncorrected pose, or damp the solver.",
    .options = {&most_in_a_row},
    .checks = {on_pair<check_oscillation>("corrective")}};

}  // namespace animaudit::checks
