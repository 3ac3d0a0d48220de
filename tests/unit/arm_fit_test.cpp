#include "oracles/gesture/arm_fit.hpp"

#include <gmock/gmock.h>

namespace animaudit::gesture {
namespace {

using motion::Vec3;

/// The performer's hand hangs, and goes from side to side. The character's is aimed up and down instead.
class ArmFitting : public testing::Test {
 protected:
  ArmFitting() {
    for (int frame = 0; frame < 60; ++frame) {
      const double sway = 0.3 * std::sin(frame / 5.0);
      const Vec3 wrist{0.4 + sway, 0.7, 0};
      take.filmed.push_back({.upper = wrist * 0.5, .wrist = wrist, .half_width = 0.3});
      filmed.push_back(wrist);
      aims.emplace_back(Aim{{0.9, sway, 0}});
    }
    take.other = take.filmed;
  }

  ArmTake take{.fps = 30, .smoothing = {5, 2}};
  Surroundings around{.half_width = 0.3, .carriages = std::vector<Carriage>(60)};
  Path filmed;
  Aims aims;
};

TEST_F(ArmFitting, AHandThatWouldGoAnotherWayDrawsTheFilmedPath) {
  const Path hands = fitted_plan({}, around, take, aims, 1).hands;
  EXPECT_GT(correlation_of(filmed, hands), 0.99);
  EXPECT_NEAR(swing_of(hands, filmed) / swing_of(filmed, filmed), 1, 0.03);
  EXPECT_NEAR(middle_of(hands).x, 0.9, 0.1);
}

TEST_F(ArmFitting, ThePathMovesToWhereThereIsRoom) {
  around.window.high.x = 0.9;
  const Path hands = fitted_plan({}, around, take, aims, 1).hands;
  EXPECT_LT(std::ranges::max(hands, {}, &Vec3::x).x, 0.92);
  EXPECT_NEAR(swing_of(hands, filmed) / swing_of(filmed, filmed), 1, 0.1);
}

TEST_F(ArmFitting, AHandIsNotTakenFromWhatItTouches) {
  for (std::size_t frame = 0; frame < aims.size(); ++frame) {
    take.filmed[frame].stays_inside = take.other[frame].stays_inside = 1;
    aims[frame] = Aim{{-0.3, 0.6, 0}};
  }
  for (const Vec3 hand : fitted_plan({}, around, take, aims, 1).hands)
    EXPECT_LT(length(hand - Vec3{-0.3, 0.6, 0}), 0.01);
}

TEST_F(ArmFitting, AHandThatCannotReachAcrossTheBodyKeepsItsBeats) {
  Path beats;
  for (std::size_t frame = 0; frame < aims.size(); ++frame) {
    beats.push_back({-2.6, 0.2 * std::sin(static_cast<double>(frame)), 0});
    take.filmed[frame] = {.upper = {0, 0.5, 0}, .wrist = {-0.5, 0.3, 0}, .half_width = 0.3, .stays_inside = 1};
    aims[frame] = Aim{beats.back()};
  }
  const Path hands = fitted_plan({}, around, take, aims, 1).hands;
  EXPECT_NEAR(swing_of(hands, beats) / swing_of(beats, beats), 1, 0.1);
}

TEST(Surroundings, AHandStaysInSightWhereTheBodyHasCarriedItsShoulder) {
  const Surroundings around{.window = {{-1, -1, 0}, {1, 1, 0}}, .carriages = {{{0, 0.5, 0}, 0}, {{0.5, 0, 0}, 90}}};
  EXPECT_LT(length(around.kept_in_sight({0, 0.9, 0}, 0) - Vec3{0, 0.5, 0}), 1e-9);
  EXPECT_LT(length(around.kept_in_sight({0, 0.9, 0}, 1) - Vec3{0, 0.5, 0}), 1e-9);
  EXPECT_LT(length(around.kept_in_sight({0.9, 0, 0}, 1) - Vec3{0.9, 0, 0}), 1e-9);
}

}  // namespace
}  // namespace animaudit::gesture
