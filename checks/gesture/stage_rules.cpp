#include <cmath>

#include "checks/gesture/bundle_findings.hpp"
#include "checks/project.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Claims;
using gesture::Curve;
using gesture::Measurement;
using gesture::Pattern;
using gesture::Spec;

void check_bundle_syntax(const gesture::Syntax& syntax, Context& context) {
  for (const io::BadFile& fault : syntax.faults)
    context.report({.message = fmt::format("{}: {}", fault.path, fault.what()),
                    .subject = fault.pointer,
                    .line = fault.line,
                    .path = fault.path});
}

/// The source that the schema names if that has the channel, else the one that should lead. Null if it has no values.
const Measurement* curve_source(const ChannelReporter& on, const Claims& claims) {
  const gesture::Magnitude* stored = find(on.bundle.decisions.schema, on.gesture, on.channel);
  const Measurement* source =
      stored != nullptr && stored->source == "mocap" && claims.mocap != nullptr ? claims.mocap : claims.leading();
  return source != nullptr && !source->raw.empty() ? source : nullptr;
}

/// A channel that no frame shows has no video floor, so nothing would hold the gesture to its video.
void report_unseen_channels(const Bundle& bundle, const std::string& name, const gesture::Measured& video,
                            Context& context) {
  std::vector<std::string> unseen;
  for (const char* channel : {"root.y", "body.rotation", "arm_left.rotation", "arm_right.rotation"})
    if (!video.frames.empty() && !video.channels.contains(channel)) unseen.emplace_back(channel);
  if (!unseen.empty())
    context.report(
        {.message = fmt::format("the video of {} never shows the landmarks of {}, so no video floor holds there", name,
                                text::listing(unseen)),
         .subject = name + "/unseen",
         .severity = context.profile() == Profile::release ? Severity::error : Severity::warning,
         .path = bundle.paths.at("schema")});
}

/// The defaults serve every animal, so a role that this one lacks is a fault only if it is a slip for one that it has.
void report_misspelt_limits(const Bundle& bundle, Context& context) {
  std::vector<std::string> roles{"root", "body", "head", "arm_left", "arm_right"};
  for (const auto& [role, group] : bundle.inputs.manifest.groups) roles.push_back(role);
  for (const auto& [channel, range] : bundle.inputs.defaults.limits) {
    const std::string role = channel.substr(0, channel.rfind('.'));
    const std::string help = text::suggestion(role, roles);
    if (std::find(roles.begin(), roles.end(), role) == roles.end())
      context.report({.message = fmt::format("the pose limit on {} limits nothing: {} has no such role{}", channel,
                                             bundle.decisions.character, help),
                      .subject = bundle.decisions.character + "/" + channel,
                      .severity = help.empty() ? Severity::note : Severity::warning,
                      .path = bundle.paths.at("defaults")});
  }
}

void check_bundleless(const BundlelessAnimals& animals, Context& context) {
  for (const std::string& manifest : animals.manifests)
    context.report({.message = "this animal has no bundle among the audited files",
                    .severity = context.profile() == Profile::release ? Severity::error : Severity::warning,
                    .path = manifest});
}

void check_coverage(const Bundle& bundle, Context& context) {
  report_misspelt_limits(bundle, context);
  const std::vector<std::string>& listed = bundle.inputs.defaults.gestures;
  const auto report = [&](const std::string& gesture, std::string_view fault, const char* file,
                          std::optional<Severity> severity = std::nullopt) {
    context.report({.message = fmt::format("{} {}", gesture, fault),
                    .subject = gesture,
                    .severity = severity,
                    .path = bundle.paths.at(file)});
  };
  for (const std::string& gesture : listed) {
    const gesture::Evidence& evidence = bundle.inputs.evidence.at(gesture);
    if (!evidence.video && !evidence.mocap) report(gesture, "is listed, and has no video and no MoCap", "defaults");
    if (evidence.video) report_unseen_channels(bundle, gesture, *evidence.video, context);
    if (!bundle.decisions.specs.contains(gesture)) report(gesture, "is listed, and has no specs", "specs");
    if (!bundle.decisions.schema.contains(gesture)) {
      report(gesture, "is listed, and is not in the schema", "schema");
      continue;
    }
    if (bundle.decisions.schema.at(gesture).empty()) report(gesture, "has no channel, so nothing moves", "schema");
    for (const std::string& channel : channels_of(bundle.inputs, gesture)) {
      const Claims claims(bundle.inputs, gesture, channel);
      const ChannelReporter on{bundle, context, "schema", gesture, channel};
      if (claims.video == nullptr && claims.of(claims.mocap) >= 0.5 &&
          find(bundle.decisions.schema, gesture, channel) == nullptr)
        on.report("is missing; the MoCap measured " + on.amount(claims.of(claims.mocap)), Severity::warning);
    }
  }
  for (const auto& [gesture, channels] : bundle.decisions.schema)
    if (std::find(listed.begin(), listed.end(), gesture) == listed.end())
      report(gesture, "is not listed in the defaults, so it is not checked", "schema", Severity::note);
}

void check_keys(const ChannelReporter& on, const Curve& stored, const Measurement& source, double scale) {
  const auto descends = [](const gesture::Point& a, const gesture::Point& b) { return b[0] <= a[0]; };
  if (stored.keys.empty() || std::adjacent_find(stored.keys.begin(), stored.keys.end(), descends) != stored.keys.end())
    return on.report(stored.keys.empty() ? "has no keys" : "has keys that do not ascend");
  const double allowed =
      (on.bundle.inputs.defaults.rdp_epsilon + 0.05) * gesture::peak_of(source.smooth) * scale + 1e-3;
  double worst = 0;
  std::size_t worst_frame = 0;
  auto next = stored.keys.begin();
  for (std::size_t frame = 0; frame < source.smooth.size(); ++frame) {
    const auto time = static_cast<double>(frame);
    while (std::next(next) != stored.keys.end() && (*next)[0] < time) ++next;
    const gesture::Point& from = next == stored.keys.begin() || (*next)[0] < time ? *next : *std::prev(next);
    const double value =
        &from == &*next ? from[1] : std::lerp(from[1], (*next)[1], (time - from[0]) / ((*next)[0] - from[0]));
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
                     const Curve* stored = find(bundle.curves, on.gesture, on.channel);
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
    const Curve* curve = find(bundle.curves, on.gesture, on.channel);
    if (curve == nullptr) return;
    const double frames = curve->period.value_or(static_cast<double>(curve->source_frames));
    const double due = frames * fps / curve->source_fps;
    if (std::abs(spec.dur - due) > 1 + 1e-6 && spec.dur != duration_of(*curve, fps))
      on.report(fmt::format("lasts {} frames ({} s); {} frames at {} fps take {} at {} fps", spec.dur,
                            text::figure(spec.dur / fps, 2), frames, curve->source_fps, text::figure(due), fps),
                spec.dur, due, {}, "frames");
  });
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
    const Curve* curve = find(bundle.curves, on.gesture, on.channel);
    if (curve != nullptr && curve->shape != spec.pattern)
      on.report(fmt::format("has the pattern {}; its curve is {}", name_of(spec.pattern), name_of(curve->shape)));
    const Measurement* source = curve_source(on, Claims(bundle.inputs, on.gesture, on.channel));
    // Smoothing can take a swing to either side of half the peak, so either reading will do.
    if (source != nullptr && gesture::direction_of(source->smooth) != spec.direction &&
        gesture::direction_of(source->raw) != spec.direction)
      on.report(fmt::format("has the direction {}; its source swings the other way first", spec.direction));
  });
}

void check_spec_limits(const Bundle& bundle, Context& context) {
  for_each_channel(bundle, bundle.decisions.specs, "specs", context, [&](const ChannelReporter& on, const Spec& spec) {
    const gesture::Range limit = limit_of(bundle.inputs.defaults.limits, on.channel);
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

extern const Rule gesture_syntax{
    .id = "gesture.syntax",
    .explains_damage = true,
    .summary = "A file of a gesture bundle, or an input that it names, is missing or malformed.",
    .why = "A stage that was cut off leaves half a file, and nothing that follows from it can be checked.",
    .fix = "Run the pipeline again, mend the path in the metadata, or describe the file's layout under `[gesture]`.",
    .details = "A missing key is named by its JSON Pointer, and unknown keys are ignored.",
    .checks = {on<check_bundle_syntax>()}};

extern const Rule gesture_coverage{.id = "gesture.coverage",
                                   .summary = "A listed gesture has no source, no entry or no channel.",
                                   .why = "The app asks for the gesture, and the animal stands still.",
                                   .fix = "Record the gesture and run the pipeline again, or take it off the list.",
                                   .details =
                                       "A channel that only the MoCap measured and the schema lacks is a warning, and "
                                       "so is a misspelt role in the pose limits. A video that never shows an arm, and "
                                       "an animal without a bundle, are warnings, and errors in `release`.",
                                   .checks = {on<check_coverage>(), on_project<check_bundleless>()}};

extern const Rule gesture_curves{
    .id = "gesture.curves",
    .summary = "A motion curve is not what its source gives.",
    .why = "The curve decides a track's pattern and length, so half a cycle plays at twice the speed.",
    .fix = "Run the pipeline again, and compare its smoothing and cycle detection with `animaudit derive`.",
    .details =
        "`peak` and `p95` may be 5% off, the period 10%, and the keys `rdp_epsilon` plus 5% of the peak. A video that "
        "gives only magnitudes has no curve to check.",
    .checks = {on<check_curves>()}};

extern const Rule gesture_fps_scaling{
    .id = "gesture.fps-scaling",
    .summary = "A track's length was not scaled from the source's frame rate to the playback rate.",
    .why = "A cycle of 26 frames at 20 fps that plays in 26 frames at 60 fps is a twitch.",
    .fix = "Multiply the length by `playback_fps / source_fps`.",
    .details = "It may be one frame off.",
    .checks = {on<check_fps_scaling>()}};

extern const Rule gesture_spec{
    .id = "gesture.spec",
    .summary = "A track disagrees with the schema, its curve or its source.",
    .why = "The specs are what gets wired, so a right schema is no use if they drift from it.",
    .fix = "Make the specs again from the schema and the curves.",
    .details =
        "Each channel has one track, with the schema's magnitude, the curve's pattern and the source's direction.",
    .options = {&slack},
    .checks = {on<check_specs>()}};

extern const Rule gesture_pose_limits{.id = "gesture.pose-limits",
                                      .severity = Severity::warning,
                                      .summary = "A track passes its pose limit, and will be clamped.",
                                      .why = "The animal will move less than the performer did.",
                                      .fix = "Widen the limit if the art can take it, or record a smaller movement.",
                                      .checks = {on<check_spec_limits>()}};

}  // namespace animaudit::checks
