#include <gtest/gtest.h>

#include "checks/engine.hpp"
#include "fixtures/greeting.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/io/memory_source.hpp"
#include "tests/support/generators.hpp"
#include "tests/support/no_references.hpp"

namespace animaudit::test {
namespace {

using fixtures::Greeting;

Greeting any_correction() {
  static const Greeting plain;
  Greeting game = plain;
  const double buzz = below(2) == 0 ? 0 : 0.004;
  const double snap = below(2) == 0 ? 0 : 0.08;
  game.frames.resize(64);
  return game.correct(0.5 * static_cast<double>(below(5)) - 1).push([&](double frame) {
    return animaudit_trace::Point{frame < 30 ? 0 : snap, 0, buzz * std::fmod(frame, 2)};
  });
}

/// The rules that end in an error or a warning, on the second trace and on the pair.
std::set<std::string> verdicts_on(const Greeting& off, const Greeting& on, bool of_pair_alone = false) {
  const io::Files files{{"off", off.text()}, {"on", on.text()}};
  const LoadedFile before(io::MemorySource(files), "off", trace::format, {});
  const LoadedFile after(io::MemorySource(files), "on", trace::format, {});
  NoReferences references;
  const checks::Policy policy{.select = {"trace", "blend", "corrective"}};
  const checks::Engine engine(policy, references);
  checks::Outcome outcome = of_pair_alone ? checks::Outcome{} : engine.audit("on", after.views());
  for (const char* contract : {"corrective", "presentation"})
    outcome.absorb(engine.compare(contract, "on", before.views(), after.views()));
  std::set<std::string> rules;
  for (const checks::Finding& finding : outcome.findings)
    if (finding.severity != checks::Severity::note) rules.insert(finding.rule);
  return rules;
}

RC_GTEST_PROP(Corrective, ATraceAgainstItselfNeverRegresses, ()) {
  Greeting game = any_correction();
  game.header.overlap_tolerance = -1;
  RC_ASSERT(verdicts_on(game, game, true).empty());
}

RC_GTEST_PROP(Corrective, MovingAndTurningBothSidesChangesNoVerdict, ()) {
  std::array sides{any_correction(), any_correction()};
  const std::set<std::string> due = verdicts_on(sides[0], sides[1]);
  const double yaw = within(180);
  const motion::Vec3 shift = any_vector(20);
  const auto place = [&](animaudit_trace::Point& point, motion::Vec3 by) {
    const motion::Vec3 moved = rotate(motion::about_axis(1, yaw), {point[0], point[1], point[2]}) + by;
    point = {moved.x, moved.y, moved.z};
  };
  for (Greeting& side : sides) {
    for (animaudit_trace::Frame& frame : side.frames) {
      frame.facing += yaw;
      place(frame.position, shift);
      place(frame.displacement[0].delta, {});
      for (animaudit_trace::Point& point : frame.pose) place(point, shift);
    }
  }
  RC_ASSERT(verdicts_on(sides[0], sides[1]) == due);
}

}  // namespace
}  // namespace animaudit::test
