#include "oracles/gesture/touching.hpp"

#include <gmock/gmock.h>

namespace animaudit::gesture {
namespace {

using landmarks::left;
using landmarks::right;
using motion::Vec3;

constexpr std::size_t frames = 30;

/// Arms of 100 px on shoulders that are 160 px apart. Both were planned to hold their hands at `hand`.
class Touching : public testing::Test {
 protected:
  Touching() {
    figure.arms[left] = {.shoulder = {80, 0, 0}, .hand = {80, 100, 0}};
    figure.arms[right] = {.shoulder = {-80, 0, 0}, .hand = {-80, 100, 0}};
  }

  void plan(const Filmed& filmed, const std::array<Vec3, 2>& hands, std::optional<Vec3> mouth = std::nullopt) {
    for (const landmarks::Side side : landmarks::both_sides) {
      PlannedArm& arm = arms[side].emplace();
      arm.around = {.half_width = 0.8, .mouth = mouth, .carriages = std::vector<Carriage>(frames)};
      arm.take = {.filmed = std::vector(frames, filmed), .fps = 30};
      arm.plan = plain_plan(arm.limb, arm.take, Aims(frames, Aim{hands[side]}));
    }
  }

  Vec3 hand(landmarks::Side side) const { return figure.on_artboard(side, arms[side].value().plan.hands[frames / 2]); }

  Figure figure;
  std::array<std::optional<PlannedArm>, 2> arms;
  Filmed before_chest{.upper = {0, 0.5, 0}, .wrist = {-0.25, 0.3, 0}, .half_width = 0.3, .from_other = 0.05};
};

TEST_F(Touching, HandsThatMeetAsFilmedComeTogether) {
  plan(before_chest, {Vec3{0, 0.6, 0}, Vec3{0, 0.6, 0}});
  keep_touches(arms, figure);
  EXPECT_NEAR(length(hand(left) - hand(right)), 25, 1);
  EXPECT_NEAR(hand(left).x, -hand(right).x, 1);
  EXPECT_NEAR(hand(left).y, 60, 1);
}

TEST_F(Touching, TheyMeetWhereBothCanReach) {
  // The left hand is beside its shoulder, and the right one is stretched towards it.
  plan(before_chest, {Vec3{0.6, 0, 0}, Vec3{-1.3, 0, 0}});
  keep_touches(arms, figure);
  EXPECT_LT(length(hand(left) - hand(right)), 40);
}

TEST_F(Touching, HandsThatAreApartAsFilmedStaySo) {
  before_chest.from_other = 0.3;
  plan(before_chest, {Vec3{0, 0.6, 0}, Vec3{0, 0.6, 0}});
  keep_touches(arms, figure);
  EXPECT_NEAR(length(hand(left) - hand(right)), 160, 0.1);
}

TEST_F(Touching, AHandThatStrayedFromTheFaceGoesBack) {
  Filmed at_mouth{.upper = {0, 0.2, 0}, .wrist = {-0.25, -0.2, 0}, .half_width = 0.3, .at_face = 1};
  at_mouth.mouth = at_mouth.hand();
  plan(at_mouth, {Vec3{0, -0.9, 0}, Vec3{}}, Vec3{-0.8, -0.5, 0});
  arms[right].reset();
  keep_touches(arms, figure);
  EXPECT_NEAR(length(hand(left) - Vec3{0, -50, 0}), 20, 1);
}

TEST_F(Touching, AnArmOfOnePieceStretchesPastTheMiddleOfAWideBody) {
  EXPECT_DOUBLE_EQ(figure.stretch(left), 1.3);
  figure.middle = -40;
  EXPECT_DOUBLE_EQ(figure.stretch(left), 1.8);
  figure.middle = -400;
  EXPECT_DOUBLE_EQ(figure.stretch(left), 2);
  figure.arms[left].value().elbow = Vec3{80, 50, 0};
  EXPECT_DOUBLE_EQ(figure.stretch(left), 1);
}

}  // namespace
}  // namespace animaudit::gesture
