#include <gmock/gmock.h>

#include "oracles/formats/fbx/curve.hpp"

namespace animaudit::fbx {
namespace {

TEST(FbxCurve, OneKeyIsConstantUnlessItsSlopeGoesOn) {
  Curve curve{.keys = {Curve::Key{}}};
  curve.keys[0].in_slope = 2;
  EXPECT_TRUE(curve.is_constant());
  curve.after.type = 'K';
  EXPECT_FALSE(curve.is_constant());
  EXPECT_DOUBLE_EQ(curve.at(3), 6);
}

}  // namespace
}  // namespace animaudit::fbx
