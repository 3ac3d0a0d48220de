// Rules on how large a gesture may be, given its evidence.

#include "checks/gesture/bundle_findings.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Claims;
using gesture::Magnitude;

Claims claims_of(const ChannelReporter& on) { return {on.bundle.inputs, on.gesture, on.channel}; }

/// How far the pose limit lets the channel swing: on the side that its track takes, or for a cycle on the wider side.
double limit_reach(const ChannelReporter& on) {
  const gesture::Range limit = limit_of(on.bundle.inputs.defaults.limits, on.channel);
  const gesture::Spec* spec = find(on.bundle.decisions.specs, on.gesture, on.channel);
  if (spec == nullptr || spec->pattern == gesture::Pattern::oscillate) return std::max(-limit.low, limit.high);
  return spec->direction > 0 ? limit.high : -limit.low;
}

void check_scaler(const Bundle& bundle, Context& context) {
  if (!bundle.decisions.scaler) return context.skip("the bundle has no metadata");
  const gesture::Scaler stored = *bundle.decisions.scaler;
  const gesture::Scaler due = scaler_of(bundle.inputs);
  for (const auto& [name, value, wanted] : {std::tuple("arm_translation_scale", stored.scale, due.scale),
                                            std::tuple("arm_translation_cap", stored.arm_cap, due.arm_cap),
                                            std::tuple("lateral_sway_cap", stored.sway_cap, due.sway_cap)})
    if (std::abs(value - wanted) > 0.01 * wanted)
      context.report(
          {.message = fmt::format("{} is {}; the manifest gives {}", name, text::figure(value), text::figure(wanted)),
           .subject = name,
           .measured = value,
           .limit = wanted,
           .path = bundle.paths.at("metadata")});
}

void check_caps(const Bundle& bundle, Context& context) {
  const auto hold = [&](const ChannelReporter& on, double value) {
    const Claims claims = claims_of(on);
    if (claims.cap && is_over(value, *claims.cap, 1))
      on.report(fmt::format("is {}; {} is {}", on.amount(value), claims.cap_name, on.amount(*claims.cap)), value,
                *claims.cap);
  };
  for_each_channel(bundle, bundle.decisions.schema, "schema", context,
                   [&](const ChannelReporter& on, const Magnitude& stored) { hold(on, stored.value); });
  for_each_channel(bundle, bundle.decisions.specs, "specs", context,
                   [&](const ChannelReporter& on, const gesture::Spec& spec) {
                     const Magnitude* stored = find(bundle.decisions.schema, on.gesture, on.channel);
                     if (stored == nullptr || is_over(spec.mag, stored->value, 2)) hold(on, spec.mag);
                   });
}

void check_floor_of(const ChannelReporter& on) {
  const Claims claims = claims_of(on);
  if (claims.video == nullptr) return;
  const double floor = claims.of(claims.video);
  const double allowed = std::min(claims.capped(floor), limit_reach(on));
  const double percent = on.context.number(slack);
  const Magnitude* stored = find(on.bundle.decisions.schema, on.gesture, on.channel);
  const double value = stored != nullptr ? stored->value : 0;
  if (is_under(value, allowed, percent)) {
    on.report(
        fmt::format("is {}; the video measured {}", stored != nullptr ? on.amount(value) : "missing", on.amount(floor)),
        value, floor);
  } else if (is_under(allowed, floor, percent)) {
    on.report(fmt::format("cannot reach the {} that the video measured: {} is {}", on.amount(floor),
                          allowed < claims.capped(floor) ? "its pose limit" : claims.cap_name, on.amount(allowed)),
              allowed, floor, Severity::warning);
  }
}

void check_video_floor(const Bundle& bundle, Context& context) {
  for (const std::string& gesture : bundle.inputs.defaults.gestures)
    if (bundle.decisions.schema.contains(gesture))
      for (const std::string& channel : channels_of(bundle.inputs, gesture))
        check_floor_of({bundle, context, "schema", gesture, channel});
}

void check_override(const Bundle& bundle, Context& context) {
  for_each_channel(
      bundle, bundle.decisions.schema, "schema", context, [&](const ChannelReporter& on, const Magnitude& stored) {
        const Claims claims = claims_of(on);
        const double due = std::max(claims.of(claims.video), claims.at_least);
        if (claims.video == nullptr || !is_over(stored.value, due, context.number(slack))) return;
        on.report(
            fmt::format("is {}; the video measured {}{}", on.amount(stored.value), on.amount(claims.of(claims.video)),
                        claims.mocap != nullptr ? ", and the MoCap " + on.amount(claims.of(claims.mocap)) : ""),
            stored.value, due);
      });
}

void check_ceiling(const Bundle& bundle, Context& context) {
  for_each_channel(
      bundle, bundle.decisions.schema, "schema", context, [&](const ChannelReporter& on, const Magnitude& stored) {
        const Claims claims = claims_of(on);
        const double ceiling = std::max(claims.largest_seen, claims.at_least);
        if (is_over(stored.value, ceiling, context.number(slack)))
          on.report(
              fmt::format("is {}; {}", on.amount(stored.value),
                          ceiling < 5e-4 ? "no source moves it" : "no source gives more than " + on.amount(ceiling)),
              stored.value, ceiling);
      });
}

void check_disambiguation(const Bundle& bundle, Context& context) {
  const auto& [pairs, at_least] = bundle.inputs.disambiguation;
  if (pairs.empty()) return context.skip("no pair is declared");
  const auto& schema = bundle.decisions.schema;
  for (const auto& [names, least] : pairs) {
    const std::string subject = fmt::format("{}/{}", names[0], names[1]);
    if (!schema.contains(names[0]) || !schema.contains(names[1])) {
      context.cannot_evaluate(fmt::format("the schema has no gesture {}", names[schema.contains(names[0]) ? 1 : 0]),
                              subject);
    } else if (const double apart = distance(bundle.inputs.manifest, schema, bundle.decisions.specs, names);
               apart < least - 1e-4) {
      context.report({.message = fmt::format("{} and {} are {} apart, and must be {}", names[0], names[1],
                                             text::figure(apart, 2), least),
                      .subject = subject,
                      .measured = apart,
                      .limit = least,
                      .path = bundle.paths.at("schema")});
    }
  }
  for_each_channel(bundle, at_least, "schema", context, [&](const ChannelReporter& on, double least) {
    const Magnitude* stored = find(schema, on.gesture, on.channel);
    const double value = stored != nullptr ? stored->value : 0;
    if (bundle.inputs.manifest.groups.contains(gesture::role_of(on.channel)) &&
        is_under(value, std::min(claims_of(on).capped(least), limit_reach(on)), context.number(slack)))
      on.report(fmt::format("is {}; at_least asks for {}", stored != nullptr ? on.amount(value) : "missing",
                            on.amount(least)),
                value, least);
  });
}

}  // namespace

const Rule gesture_scaler{
    .id = "gesture.scaler",
    .summary = "A bundle's scaler, which converts human motion to the character's size, does not match its manifest.",
    .why =
        "If a character is redrawn and the pipeline is not run again, it moves by distances that were meant for the "
        "old "
        "drawing.",
    .fix = "Run the pipeline again for this character.",
    .details =
        "The scale is `arm_length / human_arm_reach`, and the caps are `arm_length` and `body_width / 2`. Each may be "
        "1% off.",
    .checks = {on<check_scaler>()}};

const Rule gesture_caps{.id = "gesture.caps",
                        .summary = "An arm moves further than its own length, or the body sways past half its width.",
                        .why = "The arm comes off the body, or the character leaves its place.",
                        .fix = "Cap the magnitude after scaling it.",
                        .checks = {on<check_caps>()}};

const Rule gesture_video_floor{
    .id = "gesture.video-floor",
    .summary = "A channel that the video measured is missing, or is smaller than the video's.",
    .why = "Calm MoCap in place of what was filmed turns a celebration into a shrug.",
    .fix =
        "Let the video's magnitude stand, and take from MoCap only the channels that the video lacks. If a cap or a "
        "pose limit is in the way, raise it or film a smaller gesture.",
    .details =
        "animaudit measures each channel's magnitude again from the video's landmarks, and that is the least that the "
        "bundle may have. If a cap or a pose limit does not allow that much, the finding is a warning that gives both "
        "values.",
    .options = {&slack},
    .checks = {on<check_video_floor>()}};

const Rule gesture_mocap_override{
    .id = "gesture.mocap-override",
    .summary = "A channel moves further than in the video, and no `at_least` setting asks for that.",
    .why = "The gesture is no longer the one that was filmed.",
    .fix = "Let the video's magnitude stand. If the pipeline lets MoCap raise a value on purpose, turn this rule off.",
    .options = {&slack},
    .checks = {on<check_override>()}};

const Rule gesture_mocap_ceiling{
    .id = "gesture.mocap-ceiling",
    .summary = "A channel moves further than the video, the MoCap or an `at_least` setting can account for.",
    .why = "Nothing that was recorded moves that far, so a stage has scaled it twice or made it up.",
    .fix = "Find the stage that enlarges it, or declare the size with `at_least`.",
    .options = {&slack},
    .checks = {on<check_ceiling>()}};

const Rule gesture_disambiguation{
    .id = "gesture.disambiguation",
    .summary = "Two gestures that must differ are too alike, or an `at_least` was not applied.",
    .why = "The user cannot tell what the character means.",
    .fix = "Film one of them again, or pull them apart with `at_least`.",
    .details =
        "For each channel, the two gestures' magnitudes `a` and `b` differ by `|a - b| / max(a, b)`. The distance "
        "between the gestures is the largest of these. For example, arm lifts of 60° and 80° are 0.25 apart. The "
        "divisor is at least the magnitude that moves the drawing by a quarter of an arm, which is 14° for an arm, or "
        "by an eighth of the body's width, or by a third as far as either gesture moves anything, whichever is most. "
        "So a tilt that nobody sees does not count. Keys that go opposite ways differ by `a + b`. No distance is over "
        "1.",
    .options = {&slack},
    .checks = {on<check_disambiguation>()}};

}  // namespace animaudit::checks
