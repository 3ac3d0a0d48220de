// Rules that each file of a bundle follows from the one before.

#include <cmath>

#include "checks/diagnostics.hpp"
#include "checks/gesture/bundle_findings.hpp"
#include "checks/rules.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Claims;
using gesture::Curve;
using gesture::Measurement;
using gesture::Pattern;
using gesture::Spec;

/// The source that the schema names if that has the channel, else the one that should lead. Null if it has no values.
const Measurement* curve_source(const ChannelReporter& on, const Claims& claims) {
  const gesture::Magnitude* stored = find(on.bundle.decisions.schema, on.gesture, on.channel);
  const Measurement* source =
      stored != nullptr && stored->source == "mocap" && claims.mocap != nullptr ? claims.mocap : claims.leading();
  return source != nullptr && !source->raw.empty() ? source : nullptr;
}

void check_keys(const ChannelReporter& on, const Curve& stored, const Measurement& source, double scale) {
  if (stored.keys.empty() || !gesture::keys_ascend(stored.keys))
    return on.report(stored.keys.empty() ? "has no keys" : "has keys that do not ascend");
  const double allowed =
      (on.bundle.inputs.defaults.rdp_epsilon + 0.05) * gesture::peak_of(source.smooth) * scale + 1e-3;
  double worst = 0;
  std::size_t worst_frame = 0;
  for (std::size_t frame = 0; frame < source.smooth.size(); ++frame) {
    const double value = gesture::value_at(stored.keys, static_cast<double>(frame));
    if (const double off = std::abs(value - source.smooth[frame] * scale); off > worst)
      std::tie(worst, worst_frame) = std::pair(off, frame);
  }
  if (worst > allowed)
    on.report(fmt::format("has keys that stray {} from its source at frame {} (limit {})", on.amount(worst),
                          worst_frame, on.amount(allowed)),
              worst, allowed);
}

void check_curve(const ChannelReporter& on, const Curve& stored, const Measurement& source, const Claims& claims) {
  const Curve due = curve_of(source, claims.scale, on.bundle.inputs.defaults.rdp_epsilon);
  if (is_off(stored.source_fps, due.source_fps, 0.5))
    on.report(fmt::format("has a source_fps of {}; its source has {}", stored.source_fps, due.source_fps),
              stored.source_fps, due.source_fps, {}, "fps");
  // A pipeline may drop the frames that give no evidence.
  if (stored.source_frames > due.source_frames || stored.source_frames + source.frames_lost < due.source_frames)
    on.report(fmt::format("has {} source_frames; its source has {}", stored.source_frames, due.source_frames));
  bool has_size = true;
  for (const auto& [name, value, wanted] :
       {std::tuple("peak", stored.peak, due.peak), std::tuple("p95", stored.p95, due.p95)}) {
    has_size &= !is_off(value, wanted, 5);
    if (is_over(value, wanted, 5) || is_under(value, claims.capped(wanted), 5))
      on.report(fmt::format("has a {} of {}; its source gives {}", name, on.amount(value), on.amount(wanted)), value,
                wanted);
  }
  // A curve that ends halfway is as much a hold as a pulse.
  const double ending = std::abs(source.smooth.back()) * claims.scale / due.peak;
  const bool is_either = !due.period && stored.shape != Pattern::oscillate && ending > 0.25 && ending < 0.75;
  if (stored.shape != due.shape && !is_either) {
    on.report(fmt::format("has the motion_shape {}; its source gives {}", name_of(stored.shape), name_of(due.shape)));
  } else if (due.period && is_off(*stored.period, *due.period, 10)) {
    on.report(fmt::format("has a cycle of {} frames; its source repeats every {}", *stored.period, *due.period),
              *stored.period, *due.period, {}, "frames");
  }
  if (has_size && stored.source_frames == due.source_frames && source.frames_lost == 0)
    check_keys(on, stored, source, claims.scale);
}

void check_curves(const Bundle& bundle, Context& context) {
  std::vector<std::string> unchecked;
  for_each_channel(bundle, bundle.decisions.schema, "curves", context,
                   [&](const ChannelReporter& on, const gesture::Magnitude&) {
                     const Claims claims(bundle.inputs, on.gesture, on.channel);
                     const Measurement* source = curve_source(on, claims);
                     const Curve* stored = find(bundle.curves(), on.gesture, on.channel);
                     if (source != nullptr)
                       return stored != nullptr ? check_curve(on, *stored, *source, claims) : on.report("has no curve");
                     if (claims.video != nullptr && (unchecked.empty() || unchecked.back() != on.gesture))
                       unchecked.push_back(on.gesture);
                   });
  if (!unchecked.empty())
    context.skip(fmt::format("for {}, the video gives only magnitudes", text::listing(unchecked)));
}

void check_fps_scaling(const Bundle& bundle, Context& context) {
  const double fps = bundle.inputs.defaults.playback_fps;
  for_each_channel(bundle, bundle.decisions.specs, "specs", context, [&](const ChannelReporter& on, const Spec& spec) {
    const Curve* curve = find(bundle.curves(), on.gesture, on.channel);
    if (curve == nullptr) return;
    const double frames = curve->period.value_or(static_cast<double>(curve->source_frames));
    const double due = frames * fps / curve->source_fps;
    if (std::abs(spec.dur - due) > 1 + 1e-6 && spec.dur != duration_of(*curve, fps))
      on.report(fmt::format("lasts {} frames ({} s); {} frames at {} fps take {} at {} fps", spec.dur,
                            text::figure(spec.dur / fps, 2), frames, curve->source_fps, text::figure(due), fps),
                spec.dur, due, {}, "frames");
  });
}

/// How far a track's keys stray from a curve at most, and where. A key may be a frame early or late.
std::pair<double, double> furthest_stray(const gesture::Keys& keys, const gesture::Keys& due, gesture::Range limit) {
  // The last stretch of a loop leads back to the start, and is no part of the curve.
  const bool is_closed = keys.size() > 2 && std::abs(keys.front()[1] - keys.back()[1]) < 1e-3;
  const double end = keys[keys.size() - (is_closed ? 2 : 1)][0];
  std::pair<double, double> worst{0, 0};
  for (const auto& [one, other] : {std::pair(&keys, &due), std::pair(&due, &keys)}) {
    for (const auto& [frame, value] : *one) {
      const std::array near{gesture::value_at(*other, frame - 1), gesture::value_at(*other, frame),
                            gesture::value_at(*other, frame + 1)};
      const auto [low, high] = std::minmax_element(near.begin(), near.end());
      const double own = limit.clamp(value);
      if (frame <= end)
        worst = std::max(worst, {std::abs(own - std::clamp(own, limit.clamp(*low), limit.clamp(*high))), frame});
    }
  }
  return worst;
}

/// In playback frames, to the last key of the gesture's filmed curves or, if it has none, of this one.
double length_of_clock(const ChannelReporter& on, const Curve& own) {
  const Curve* clock = &own;
  for (const auto& [channel, curve] : on.bundle.curves().at(on.gesture))
    if (Claims(on.bundle.inputs, on.gesture, channel).video != nullptr && !curve.keys.empty()) clock = &curve;
  return std::min(clock->keys.back()[0] / clock->source_fps, own.keys.back()[0] / own.source_fps) *
         on.bundle.inputs.defaults.playback_fps;
}

void check_track_keys(const ChannelReporter& on, const Spec& spec, const Curve& curve) {
  const gesture::Defaults& defaults = on.bundle.inputs.defaults;
  const Claims claims(on.bundle.inputs, on.gesture, on.channel);
  if (claims.shaping() == nullptr || curve.keys.empty() || !gesture::keys_ascend(curve.keys)) return;
  if (const double due = length_of_clock(on, curve); length_of(spec) < due - 1)
    return on.report(
        fmt::format("has keys that end at frame {}; its curve lasts until frame {:.0f}", length_of(spec), due),
        length_of(spec), due, {}, "frames");
  const gesture::Range pose_limit = limit_of(defaults.limits, on.channel);
  const gesture::Range limit{claims.within_cap().clamp(pose_limit.low), claims.within_cap().clamp(pose_limit.high)};
  const gesture::Keys timed = playback_keys(curve, defaults.playback_fps);
  const double gain = claims.gain_for(spec.mag) / claims.scale;
  auto stray = furthest_stray(spec.keys, gesture::scaled_keys(timed, gain), limit);
  // A pipeline may cut a curve off at its cap, in place of scaling it down.
  if (claims.cap && gain < 1) stray = std::min(stray, furthest_stray(spec.keys, timed, limit));
  const double allowed = (defaults.rdp_epsilon + on.context.number(slack) / 100) * curve.peak * gain + 0.01;
  if (stray.first > allowed)
    on.report(fmt::format("has keys that stray {} from its curve at frame {} (limit {})", on.amount(stray.first),
                          stray.second, on.amount(allowed)),
              stray.first, allowed);
}

void check_specs(const Bundle& bundle, Context& context) {
  const gesture::Decisions& decisions = bundle.decisions;
  for_each_channel(
      bundle, decisions.schema, "specs", context, [&](const ChannelReporter& on, const gesture::Magnitude& stored) {
        if (decisions.specs.contains(on.gesture) && find(decisions.specs, on.gesture, on.channel) == nullptr)
          on.report("has no track; the schema gives it " + on.amount(stored.value));
      });
  for_each_channel(bundle, decisions.specs, "specs", context, [&](const ChannelReporter& on, const Spec& spec) {
    const gesture::Magnitude* stored = find(decisions.schema, on.gesture, on.channel);
    if (stored == nullptr) return on.report("has a track, and is not in the schema");
    if (is_off(spec.mag, stored->value, context.number(slack)))
      on.report(fmt::format("has a mag of {}; the schema says {}", on.amount(spec.mag), on.amount(stored->value)),
                spec.mag, stored->value);
    const Curve* curve = find(bundle.curves(), on.gesture, on.channel);
    if (curve != nullptr && curve->shape != spec.pattern)
      on.report(fmt::format("has the pattern {}; its curve is {}", name_of(spec.pattern), name_of(curve->shape)));
    if (curve != nullptr && !spec.keys.empty()) check_track_keys(on, spec, *curve);
    const Measurement* source = curve_source(on, Claims(bundle.inputs, on.gesture, on.channel));
    // Smoothing can take a swing to either side of half the peak, so either reading will do.
    if (source != nullptr && gesture::direction_of(source->smooth) != spec.direction &&
        gesture::direction_of(source->raw) != spec.direction)
      on.report(fmt::format("has the direction {}; its source swings the other way first", spec.direction));
  });
}

void check_key_limits(const ChannelReporter& on, const Spec& spec, gesture::Range limit) {
  const gesture::Signal values = gesture::values_of(spec.keys);
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  const double worst = limit.low - *lowest > *highest - limit.high ? *lowest : *highest;
  if (is_over(std::abs(worst), std::abs(limit.clamp(worst)), 0))
    on.report(fmt::format("reaches {}, and will be clamped to its pose limit of {}; [{}, {}] would hold it",
                          on.amount(worst), on.amount(limit.clamp(worst)), std::floor(std::min(*lowest, limit.low)),
                          std::ceil(std::max(*highest, limit.high))),
              std::abs(worst), std::abs(limit.clamp(worst)));
}

void check_spec_limits(const Bundle& bundle, Context& context) {
  for_each_channel(bundle, bundle.decisions.specs, "specs", context, [&](const ChannelReporter& on, const Spec& spec) {
    const gesture::Range limit = limit_of(bundle.inputs.defaults.limits, on.channel);
    if (!spec.keys.empty()) return check_key_limits(on, spec, limit);
    const double reach = spec.pattern == Pattern::oscillate ? std::min(-limit.low, limit.high)
                         : spec.direction > 0               ? limit.high
                                                            : -limit.low;
    if (is_over(spec.mag, reach, 0))
      on.report(
          fmt::format("is {}, and will be clamped to its pose limit of {}", on.amount(spec.mag), on.amount(reach)),
          spec.mag, reach);
  });
}

}  // namespace

const Rule gesture_syntax{
    .id = "gesture.syntax",
    .explains_damage = true,
    .summary = "A file of a gesture bundle, or an input that it names, is missing or malformed.",
    .why =
        "A gesture bundle is the folder of files that a gesture pipeline writes for one character. A stage that was "
        "interrupted leaves half a file, and nothing that depends on that file can be checked.",
    .fix = "Run the pipeline again, mend the path in the metadata, or describe the file's layout under `[gesture]`.",
    .details = "A missing key is named by its JSON Pointer, and unknown keys are ignored.",
    .checks = {on<report_diagnostics<gesture::Syntax>>()}};

const Rule gesture_curves{
    .id = "gesture.curves",
    .summary = "A motion curve in the bundle does not match the recording that it was made from.",
    .why =
        "The curve decides a track's pattern and length. If half a cycle is taken for a whole one, the gesture plays "
        "at twice the speed.",
    .fix = "Run the pipeline again, and compare its smoothing and cycle detection with `animaudit derive`.",
    .details =
        "The curve is measured again from its source. `peak` and `p95` may be off by 5%, and the period by 10%. The "
        "keys may be off by `rdp_epsilon`, the tolerance with which the curve was simplified, plus 5% of the peak. A "
        "video that gives only magnitudes has no curve to check.",
    .checks = {on<check_curves>()}};

const Rule gesture_fps_scaling{
    .id = "gesture.fps-scaling",
    .summary = "A track's length was not scaled from the source's frame rate to the playback rate.",
    .why = "A cycle of 26 frames at 20 fps that plays in 26 frames at 60 fps is a twitch.",
    .fix = "Multiply the length by `playback_fps / source_fps`.",
    .details = "It may be one frame off.",
    .checks = {on<check_fps_scaling>()}};

const Rule gesture_spec{
    .id = "gesture.spec",
    .summary = "A track in the bundle's specs disagrees with the schema, with its curve or with its source.",
    .why = "The Rive file is built from the specs, so a correct schema is no use if the specs differ from it.",
    .fix = "Make the specs again from the schema and the curves.",
    .details =
        "Each channel must have one track, with the magnitude that the schema gives, the pattern of its curve, and the "
        "direction of its source. If a track has `keys`, they must follow the curve, timed in playback frames and "
        "scaled to that magnitude.",
    .options = {&slack},
    .checks = {on<check_specs>()}};

const Rule gesture_pose_limits{.id = "gesture.pose-limits",
                               .severity = Severity::warning,
                               .summary = "A track exceeds its pose limit, and will be clamped.",
                               .why = "The character will move less than the performer did.",
                               .fix = "Widen the limit if the art can take it, or record a smaller movement.",
                               .checks = {on<check_spec_limits>()}};

}  // namespace animaudit::checks
