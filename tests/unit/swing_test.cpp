#include "oracles/gesture/swing.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "oracles/gesture/arm_plan.hpp"

namespace animaudit::test {
namespace {

using ArmAims = std::vector<std::optional<gesture::Aim>>;

ArmAims aims_along(const gesture::Path& path) {
  ArmAims aims;
  for (const motion::Vec3 place : path) aims.emplace_back(gesture::Aim{.target = place, .placedness = 1});
  return aims;
}

/// An oval round the shoulder, longest from top to bottom.
gesture::Path oval(double middle, double half_width, double half_height) {
  gesture::Path path;
  for (int frame = 0; frame < 120; ++frame)
    path.push_back({middle + half_width * std::sin(frame / 6.0), half_height * std::cos(frame / 6.0), 0});
  return path;
}

TEST(PassShoulder, AHandOverItsShoulderStaysOnTheFilmedSideWithItsHeight) {
  for (const double side : {-1.0, 1.0}) {
    const gesture::Path filmed = oval(0.03 * side, 0.08, 0.3);
    ArmAims aims = aims_along(filmed);
    gesture::pass_shoulder(aims, filmed);
    const auto angles = gesture::plan_arm({}, aims, 30);
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      const motion::Vec3 hand = gesture::Limb{}.hand_at(angles[frame], aims[frame].value().target);
      EXPECT_GT(hand.x * side, 0.3) << frame;
      EXPECT_NEAR(hand.y, filmed[frame].y, 0.03) << frame;
    }
  }
}

TEST(PassShoulder, AnArmThatGoesRoundIsLeftAlone) {
  const gesture::Path filmed = oval(0, 0.6, 0.7);
  ArmAims aims = aims_along(filmed);
  gesture::pass_shoulder(aims, filmed);
  for (std::size_t frame = 0; frame < aims.size(); ++frame)
    EXPECT_EQ(aims[frame].value().target.x, filmed[frame].x) << frame;
}

template <class SizeAt>
double searched_factor(SizeAt size_at) {
  gesture::SwingSearch search;
  double factor = 1;
  for (int round = 0; round < 8; ++round) {
    search.add(factor, size_at(factor));
    factor = search.next();
  }
  return search.best();
}

TEST(SwingSearch, LeavesASwingThatIsCloseEnough) {
  EXPECT_EQ(searched_factor([](double factor) { return 1.1 * factor; }), 1);
}

TEST(SwingSearch, FindsTheFactorWhereASmallChangeOvershoots) {
  const auto steep = [](double factor) { return 2 * std::pow(factor, 4); };
  EXPECT_NEAR(steep(searched_factor(steep)), 1, 0.15);
}

TEST(SwingSearch, DoesNotFlingAnArmThatReachesNoFurther) {
  EXPECT_EQ(searched_factor([](double factor) { return 0.5 + 0.001 * factor; }), 1);
}

}  // namespace
}  // namespace animaudit::test
