#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "fixtures/animals.hpp"
#include "fixtures/performer.hpp"
#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/formats/rive/drawing.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/gesture/tuning.hpp"
#include "oracles/gesture/wiring.hpp"

namespace animaudit::test {
namespace {

double any_between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(10 * low, 10 * high + 1)) / 10.0;
}

const std::vector<std::string> some_channels{"root.x", "root.y", "arm_left.x", "arm_left.rotation", "head.rotation"};

std::shared_ptr<const gesture::Measured> any_source() {
  gesture::Recording recording{.fps = any_between(10, 120), .segments = {{}}};
  for (const std::string& channel : some_channels) {
    const double size = any_between(-900, 900);
    const double pace = any_between(0, 30) / 20;
    const int frames = *rc::gen::inRange(0, 50);
    for (int frame = 0; frame < frames; ++frame)
      recording.segments[0].channels[channel].push_back(size * std::sin(pace * frame));
  }
  return std::make_shared<gesture::Measured>(gesture::measure(recording, {}));
}

gesture::Inputs any_inputs() {
  io::Faults faults;
  static const gesture::Manifest chick =
      gesture::read_manifest(io::JsonFile("", fixtures::animals()[0].manifest).root(), faults);
  gesture::Inputs inputs{chick,
                         {.human_arm_reach = any_between(100, 900),
                          .playback_fps = 60,
                          .gestures = {"idle", "wave"},
                          .machine = "M",
                          .layers = 3,
                          .viseme_input = "v",
                          .view_model = "V"}};
  inputs.manifest.arm_length = any_between(1, 500);
  inputs.manifest.body_width = any_between(1, 500);
  inputs.manifest.pivots = {{"head", {any_between(0, 800), any_between(0, 800)}}};
  for (const std::string& channel : some_channels)
    if (*rc::gen::arbitrary<bool>()) inputs.defaults.limits[channel] = {any_between(-200, 0), any_between(0, 200)};
  inputs.disambiguation.at_least["wave"]["root.x"] = any_between(0, 300);
  for (const std::string& gesture : inputs.defaults.gestures) inputs.evidence[gesture] = {any_source(), any_source()};
  return inputs;
}

RC_GTEST_PROP(GestureProperty, WhatPlaysKeepsItsLimitsAndTheVideosFloor, ()) {
  static const rive::Document art(fixtures::animals()[0].art);
  const gesture::Inputs inputs = any_inputs();
  const gesture::Tuning tuning = tune(inputs);
  const rive::Document wired(rive::write(wire(art, inputs.manifest, inputs.defaults, tuning.specs)));
  const gesture::Rig rig(wired.scene.artboards.at(0), inputs.manifest.groups);
  RC_ASSERT(wired.scene.problems.empty());
  RC_ASSERT(rive::lost_drawing({art.scene.artboards.at(0)}, {rig.artboard}, 0.01).empty());
  for (const auto& [gesture, evidence] : inputs.evidence) {
    for (const std::string& channel : some_channels) {
      const gesture::Range limit = limit_of(inputs.defaults.limits, channel);
      const auto played = rig.play(*find_named(rig.artboard.animations, gesture), channel).value_or(gesture::Played{});
      for (const double value : played.values) RC_ASSERT(std::abs(value - limit.clamp(value)) < 1e-3);

      const auto filmed = evidence.video->channels.find(channel);
      if (filmed == evidence.video->channels.end() || filmed->second.magnitude < 0.5) continue;
      const double scale =
          gesture::is_length(channel) ? inputs.manifest.arm_length / inputs.defaults.human_arm_reach : 1;
      const double cap = channel == "root.x"       ? inputs.manifest.body_width / 2
                         : channel == "arm_left.x" ? inputs.manifest.arm_length
                                                   : 1e30;
      const gesture::Spec& spec = tuning.specs.at(gesture).at(channel);
      RC_ASSERT(spec.mag >= 0.9999 * std::min(filmed->second.magnitude * scale, cap));
      for (const auto& [frame, value] : spec.keys) {
        const auto at = std::find(played.frames.begin(), played.frames.end(), frame) - played.frames.begin();
        RC_ASSERT(std::abs(played.values.at(static_cast<std::size_t>(at)) - limit.clamp(value)) < 0.01);
      }
      if (gesture == "idle") RC_ASSERT(std::abs(played.values.front() - played.values.back()) < 0.01);
      RC_ASSERT(gesture::peak_of(played.values) <= 1.0001 * cap + 1e-3);
    }
  }
}

RC_GTEST_PROP(GestureProperty, ALargerAnimalNeverGetsLess, ()) {
  const gesture::Inputs small = any_inputs();
  gesture::Inputs large = small;
  large.manifest.arm_length += any_between(0, 300);
  large.manifest.body_width += any_between(0, 300);
  RC_ASSERT(scaler_of(large).arm_cap >= scaler_of(small).arm_cap);
  RC_ASSERT(scaler_of(large).sway_cap >= scaler_of(small).sway_cap);
  const gesture::Tuning more = tune(large);
  for (const auto& [gesture, channels] : tune(small).schema)
    for (const auto& [channel, magnitude] : channels)
      RC_ASSERT(more.schema.at(gesture).at(channel).value >= magnitude.value);
}

RC_GTEST_PROP(GestureProperty, AnArmThatEndsHangingEndsAtRestWhateverLiesBetween, ()) {
  landmarks::Poses poses(90, fixtures::pose_in({}));
  const auto first = *rc::gen::inRange<std::size_t>(10, 40);
  for (std::size_t frame = first, end = first + *rc::gen::inRange<std::size_t>(1, 6); frame < end; ++frame)
    poses[frame] = fixtures::pose_in({.arm_left = any_between(-360, 360), .elbow_left = any_between(-180, 180)});
  const gesture::Signal lifts =
      lift_over_time(poses, landmarks::left_shoulder, landmarks::left_wrist, landmarks::left, fixtures::arm_reach, 30);
  RC_ASSERT(std::abs(lifts.back() - landmarks::hanging_lift) < 1e-6);
}

RC_GTEST_PROP(GestureProperty, ASwingIsNoSpikeAtAnyPace, ()) {
  const double period = any_between(6, 60);
  const double reach = any_between(10, 170);
  landmarks::Poses poses;
  for (int frame = 0; frame < 90; ++frame)
    poses.push_back(fixtures::pose_in({.arm_left = -reach * std::pow(std::sin(std::numbers::pi * frame / period), 2)}));
  RC_ASSERT(spikes_of(poses, landmarks::left_wrist, fixtures::arm_reach, 30).empty());
}

RC_GTEST_PROP(SignalProperty, SmoothingKeepsAPolynomialOfItsOrder, ()) {
  const std::array terms{any_between(-9, 9), any_between(-9, 9), any_between(-9, 9), any_between(-9, 9)};
  gesture::Signal values(*rc::gen::inRange<std::size_t>(1, 40));
  for (std::size_t i = 0; i < values.size(); ++i)
    for (const double term : terms) values[i] = values[i] * static_cast<double>(i) / 10 + term;
  const gesture::Signal smooth = gesture::smoothed(values, {9, 3});
  for (std::size_t i = 0; i < values.size(); ++i) RC_ASSERT(std::abs(smooth[i] - values[i]) < 1e-9);
}

TEST(Signal, SmoothingHasTheClassicFivePointWeights) {
  EXPECT_THAT(gesture::smoothed({0, 0, 0, 0, 35, 0, 0, 0, 0}, {5, 2}),
              testing::Pointwise(testing::DoubleNear(1e-9), {3.0, -5.0, -3.0, 12.0, 17.0, 12.0, -3.0, -5.0, 3.0}));
}

RC_GTEST_PROP(SignalProperty, ReductionStaysWithinItsTolerance, (const std::vector<std::int8_t>& samples)) {
  const gesture::Signal values(samples.begin(), samples.end());
  const double tolerance = any_between(0, 50);
  gesture::Signal kept(values.size(), std::nan(""));
  for (const std::size_t frame : gesture::reduced(values, tolerance)) kept[frame] = values[frame];
  kept = gesture::without_gaps(kept);
  for (std::size_t i = 0; i < values.size(); ++i) RC_ASSERT(std::abs(kept[i] - values[i]) <= tolerance + 1e-9);
}

RC_GTEST_PROP(SignalProperty, ACycleIsFoundUnderDriftAndASecondHarmonic, ()) {
  const double period = any_between(8, 40);
  gesture::Signal values;
  for (int frame = 0; frame < 130; ++frame)
    values.push_back(10 * std::sin(6.283185 * frame / period) + 8 * std::sin(12.56637 * frame / period + 1) +
                     0.2 * frame);
  RC_ASSERT(std::abs(gesture::cycle_period(values).value_or(0) - period) < 0.5);
}

}  // namespace
}  // namespace animaudit::test
