#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "checks/engine.hpp"
#include "fixtures/humanoid.hpp"
#include "oracles/model/motion/views.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/no_references.hpp"

// Each fault is a function of time, and is sampled at each rate.
namespace animaudit::test {
namespace {

constexpr std::array usual_rates{30.0, 60.0, 120.0};

std::set<std::string> warnings_on(const motion::Motion& clip) {
  NoReferences references;
  const checks::Policy policy;
  std::set<std::string> rules;
  for (const checks::Finding& finding :
       checks::Engine(policy, references).audit("a", motion::MotionViews(clip).views()).findings)
    if (finding.severity != checks::Severity::note) rules.insert(finding.rule);
  return rules;
}

/// `change(clip, frame, seconds)` spoils a walk of four seconds.
template <class Change>
void expect_at_every_rate(const std::set<std::string>& due, Change change) {
  for (const double fps : usual_rates) {
    motion::Motion clip = fixtures::walk(static_cast<std::size_t>(4 * fps), fps);
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
      change(clip, frame, static_cast<double>(frame) / fps);
    RC_ASSERT(std::pair(fps, warnings_on(clip)) == std::pair(fps, due));
  }
}

double share_through(double time, double start, double seconds) {
  return std::clamp((time - start) / seconds, 0.0, 1.0);
}

RC_GTEST_PROP(FrameRateProperty, AnEasedMoveIsClean, ()) {
  const double start = 2 + within(1);
  const double degrees = within(60);
  const double seconds = 0.4 + within(0.2);
  expect_at_every_rate({}, [&](motion::Motion& clip, std::size_t frame, double time) {
    const double u = share_through(time, start, seconds);
    fixtures::turn(clip, "Spine", {frame, frame}, degrees * u * u * (3 - 2 * u));
  });
}

RC_GTEST_PROP(FrameRateProperty, ASnapPops, ()) {
  const double start = 2 + within(1);
  const double degrees = 45 + within(25);
  expect_at_every_rate({"motion.pop"}, [&](motion::Motion& clip, std::size_t frame, double time) {
    if (time > start) fixtures::turn(clip, "Spine", {frame, frame}, degrees);
  });
}

RC_GTEST_PROP(FrameRateProperty, AFlipOverAThirtiethOfASecondPops, ()) {
  const double start = 2 + within(1);
  expect_at_every_rate({"motion.pop"}, [&](motion::Motion& clip, std::size_t frame, double time) {
    fixtures::turn(clip, "Head", {frame, frame}, 100 * share_through(time, start, 1.0 / 30));
  });
}

RC_GTEST_PROP(FrameRateProperty, AShakeOf15HzIsJitter, ()) {
  const double start = 2 + within(1);
  const double degrees = 3 + within(1);
  const double phase = within(1);
  expect_at_every_rate({"motion.jitter"}, [&](motion::Motion& clip, std::size_t frame, double time) {
    if (time > start && time < start + 0.6)
      fixtures::turn(clip, "Neck", {frame, frame}, degrees * std::cos(30 * std::numbers::pi * time + phase));
  });
}

RC_GTEST_PROP(FrameRateProperty, ARootThatOutrunsItsFeetSlides, ()) {
  const double speed = 45 + within(20);
  expect_at_every_rate({"motion.foot-slide"}, [&](motion::Motion& clip, std::size_t frame, double time) {
    fixtures::shift(clip, {frame, frame}, {0, 0, speed * time});
  });
}

RC_GTEST_PROP(FrameRateProperty, ASpliceOfTheRootPops, ()) {
  const double start = 2 + within(1);
  const double distance = 25 + within(10);
  expect_at_every_rate({"motion.pop"}, [&](motion::Motion& clip, std::size_t frame, double time) {
    if (time > start) fixtures::shift(clip, {frame, frame}, {distance, 0, 0});
  });
}

}  // namespace
}  // namespace animaudit::test
