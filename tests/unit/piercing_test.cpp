#include "oracles/model/skin/piercing.hpp"

#include <gmock/gmock.h>

namespace animaudit::skin {
namespace {

/// A level triangle, and an upright one whose lower corner sinks by a tenth in each lane, from 0.45 above the first.
std::vector<LanePoint> sinking_corner() {
  constexpr std::array<std::array<float, 3>, 6> corners{
      {{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}, {0, 0.45F, 0}, {-1, 3, 0}, {1, 3, 0}}};
  std::vector<LanePoint> points(corners.size());
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    for (std::size_t axis = 0; axis < 3; ++axis) points[corner][axis].fill(corners[corner][axis]);
  for (std::size_t lane = 0; lane < lanes; ++lane) points[3][1][lane] -= 0.1F * static_cast<float>(lane);
  return points;
}

TEST(Piercing, EachLaneIsJudgedAloneAndEitherWayRound) {
  EXPECT_EQ(lanes_that_cross(sinking_corner(), {0, 1, 2}, {3, 4, 5}, 0xFFFF), 0xFFE0U);
  EXPECT_EQ(lanes_that_cross(sinking_corner(), {3, 4, 5}, {0, 1, 2}, 0x0F21), 0x0F20U);
}

TEST(Piercing, ACornerThatOnlyTouchesDoesNotCross) {
  std::vector<LanePoint> points = sinking_corner();
  points[3][1].fill(-1e-5F);
  EXPECT_EQ(lanes_that_cross(points, {0, 1, 2}, {3, 4, 5}, 0xFFFF), 0U);
}

}  // namespace
}  // namespace animaudit::skin
