#include "tests/support/drawn_art.hpp"

// Which nodes `init` takes for a figure on an artboard that holds more than that figure.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

using GestureRoles = DrawnArt;

TEST_F(GestureRoles, AllRolesAreOfOneCreature) {
  const int scene = group(artboard, "Riders", 500, 200);
  part(scene, "horse_head", 120, 60, {70, 70});
  part(scene, "horse_body", 0, 200, {200, 100});
  part(scene, "dragon_head", 80, 0, {20, 20});
  part(scene, "dragon_body", 80, 30, {20, 40});
  part(scene, "arm_right", -45, 10, {20, 100}, 45);
  part(scene, "dragon_arm", 90, 20, {10, 20}, 10);
  const Json roles = guessed("group_map");
  EXPECT_EQ(roles["arm_right"], "arm_right");
  EXPECT_FALSE(roles.contains("arm_left"));
  EXPECT_FALSE(roles.contains("head"));
}

TEST_F(GestureRoles, TheHeadIsTheOneNearestToTheArms) {
  part(group(artboard, "Bystander", 600, 200), "Head", 0, 0, {70, 70});
  figure(group(artboard, "Hero", 500, 200));
  EXPECT_EQ(guessed("group_map")["head"], "head");
}

TEST_F(GestureRoles, SceneryDoesNotLeanWithTheBody) {
  const int root = group(artboard, "Root", 500, 200);
  part(root, "Tree", -420, 0, {60, 300});
  figure(group(root, "Hero"));
  EXPECT_EQ(guessed("group_map")["body"], "Hero");
  set_field(*this, manifest, "/group_map/body", "Root");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"), Contains(HasSubstr("seems to be scenery")));
}

TEST_F(GestureRoles, RaisedArmsAreNotLoweredOffTheArtboard) {
  figure(group(artboard, "Portrait", 500, 560), -45);
  EXPECT_FALSE(guessed("parts_metadata")["arm_left"].contains("rest_angle"));
}

TEST_F(GestureRoles, AnArmThatHoldsAnAxeEndsAtItsHand) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 80}, 35);
  part(group(limb, "hand", 0, 80), "axe", 0, 0, {20, 160}, 70);
  EXPECT_EQ(guessed("parts_metadata")["arm_left"]["tip"], Json({545, 290}));
}

TEST_F(GestureRoles, AnArmThatIsCalledAHandEndsWhereItsDrawingDoes) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(group(hero, "l hand", 45, 10), "hand", 0, 60, {20, 160}, 15);
  EXPECT_FALSE(guessed("parts_metadata")["arm_left"].contains("tip"));
  EXPECT_NEAR(guessed("arm_length").get<double>(), 155, 5);
}

TEST_F(GestureRoles, ABoneThatStartsAtTheShoulderIsNoForearm) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb =
      add({Type::RootBone, {{Key::Component_name, "arm"}, {Key::Component_parentId, hero}, {Key::RootBone_x, 45}}});
  part(add({Type::Bone, {{Key::Component_name, "forearm"}, {Key::Component_parentId, limb}, {Key::Bone_length, 90}}}),
       "paw", 45, 0, {90, 20});
  EXPECT_EQ(guessed("group_map"), Json({{"arm_left", "arm"}, {"body", "Hero"}, {"head", "head"}, {"root", "Hero"}}));
}

TEST_F(GestureRoles, RaisedArmsAreNotLoweredUnderAMask) {
  const int portrait = group(artboard, "Portrait", 500, 300);
  figure(portrait, -45);
  EXPECT_TRUE(guessed("parts_metadata")["arm_left"].contains("rest_angle"));
  mask(portrait, 500, 230, {300, 200});
  EXPECT_FALSE(guessed("parts_metadata")["arm_left"].contains("rest_angle"));
}

TEST_F(GestureRoles, AForearmThatIsFoldedAtRestIsLoweredAndEndsAtItsFist) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int forearm = part(part(hero, "Arm", 45, 10, {20, 60}, 30), "Arm bottom", 0, 60, {20, 50}, -25);
  part(group(forearm, "Fist", 0, -50), "sword", 0, 0, {10, 200}, -100);
  EXPECT_EQ(guessed("group_map")["forearm_left"], "Arm bottom");
  const Json parts = guessed("parts_metadata");
  EXPECT_EQ(parts["forearm_left"]["tip"], Json({545, 220}));
  EXPECT_NEAR(std::abs(parts["forearm_left"]["rest_angle"].get<double>()), 180, 5);
}

TEST_F(GestureRoles, ASingleArmApartFromTheFigureIsNotItsArm) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(hero, "body", 0, 60, {70, 120});
  part(artboard, "arm", 800, 100, {20, 100});
  EXPECT_EQ(guessed("group_map"), Json::parse(R"({"body": "Hero", "head": "head", "root": "Hero"})"));
}

TEST_F(GestureRoles, ATuftOnOneSideOfTheHeadIsNotTheHead) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(group(hero, "rightHead"), "head tuft", 40, -40, {20, 20});
  part(hero, "arm_left", 45, 10, {20, 100}, 45);
  EXPECT_FALSE(guessed("group_map").contains("head"));
}

TEST_F(GestureRoles, TheWingOfAFlyIsNoArm) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {200, 200}, -100);
  part(hero, "wing", 0, -100, {4, 8}, 4);
  EXPECT_FALSE(guessed("group_map").contains("arm_left"));
}

TEST_F(GestureRoles, AnArmWithinOneOfTwoHandsIsAPieceOfThatLimb) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(part(hero, "left hand", 45, 10, {20, 100}, 45), "arm", 0, 0, {20, 40}, 20);
  part(hero, "right hand", -45, 10, {20, 100}, 45);
  const Json roles = guessed("group_map");
  EXPECT_EQ(roles.at("arm_left"), "left hand");
  EXPECT_EQ(roles.at("arm_right"), "right hand");
}

TEST_F(GestureRoles, AnArmThatCannotBeLiftedIntoSightIsLeftOut) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 100}, 45);
  EXPECT_TRUE(guessed("group_map").contains("arm_left"));
  hold_at_rest({{limb, Key::Node_y, 600}});
  EXPECT_FALSE(guessed("group_map").contains("arm_left"));
}

TEST_F(GestureRoles, AHeadBandIsNotTheHead) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "Head Band", 0, -60, {70, 10});
  figure(hero);
  EXPECT_EQ(guessed("group_map").at("head"), "head");
}

TEST_F(GestureRoles, WhatAHeadHoldsFarOutMakesNoSpeckOfAnArm) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(part(hero, "head", 0, -10, {70, 70}, -35), "tape", 0, 0, {3000, 10});
  part(hero, "arm", 45, 10, {20, 100}, 45);
  EXPECT_EQ(guessed("group_map").at("arm_left"), "arm");
}

}  // namespace
}  // namespace animaudit::test
