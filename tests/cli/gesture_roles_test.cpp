#include <gmock/gmock.h>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/draw_order.hpp"
#include "oracles/gesture/rig.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/takes.hpp"

// Which nodes `init` takes for a figure on an artboard that holds more than that figure.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class GestureRoles : public testing::Test, protected Project {
 protected:
  static constexpr int artboard = 0;

  GestureRoles() {
    art_.objects = {
        {Type::Backboard},
        {Type::Artboard,
         {{Key::Component_name, "Scene"}, {Key::LayoutComponent_width, 1000}, {Key::LayoutComponent_height, 600}}}};
    write("video/wave.npy", as_npy(lifting_take()));
  }

  int group(int parent, const std::string& name, double x = 0, double y = 0, double opacity = 1) {
    return add({Type::Node,
                {{Key::Component_name, name},
                 {Key::Component_parentId, parent},
                 {Key::Node_x, x},
                 {Key::Node_y, y},
                 {Key::WorldTransformComponent_opacity, opacity}}});
  }

  /// A group with a box whose middle lies `down` below the group's origin.
  int part(int parent, const std::string& name, double x, double y, std::array<double, 2> size, double down = 0) {
    const int holder = group(parent, name, x, y);
    const int shape = add({Type::Shape, {{Key::Component_parentId, holder}, {Key::Node_y, down}}});
    add({Type::Rectangle,
         {{Key::Component_parentId, shape},
          {Key::ParametricPath_width, size[0]},
          {Key::ParametricPath_height, size[1]}}});
    return holder;
  }

  void figure(int holder, double arm_down = 45) {
    part(holder, "head", 0, -10, {70, 70}, -35);
    part(holder, "body", 0, 60, {70, 120});
    part(holder, "arm_left", 45, 10, {20, 100}, arm_down);
    part(holder, "arm_right", -45, 10, {20, 100}, arm_down);
  }

  void rename(int id, const std::string& name) {
    art_.objects[static_cast<std::size_t>(id) + 1].set({Key::Component_name, name});
  }

  /// Clips `holder` to a box that stands still.
  void mask(int holder, double x, double y, std::array<double, 2> size) {
    const int frame = part(artboard, "frame", x, y, size);
    add({Type::ClippingShape, {{Key::Component_parentId, holder}, {Key::ClippingShape_sourceId, frame}}});
  }

  /// Gives the art an animation of its own, which holds the node at that angle.
  void turn_at_rest(int node, double radians) {
    add({Type::LinearAnimation, {{Key::Animation_name, "pose"}}});
    add({Type::KeyedObject, {{Key::KeyedObject_objectId, node}}});
    add({Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::TransformComponent_rotation)}}});
    add({Type::KeyFrameDouble, {{Key::KeyFrameDouble_value, radians}}});
  }

  std::array<double, 2> played_place_of(const std::string& node) const { return played_world_of(node).apply(0, 0); }

  /// At the end of the gesture.
  rive::Matrix played_world_of(const std::string& node) const {
    const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
    const rive::Artboard& board = wired.scene.artboards.at(0);
    const rive::Animation& wave = *find_named(board.animations, "wave");
    return rive::Pose(board, wave, wave.duration()).world(gesture::node_named(board, node).value());
  }

  void film_left_arm_lifted_to(double degrees) const {
    write("video/wave.npy", as_npy(take_of(40, [=](int frame) {
            return fixtures::Stance{.arm_left = -degrees * eased((frame - 6) / 12.0)};
          })));
  }

  Json guessed(const std::string& key) const {
    write("art.riv", to_riv(art_));
    const Finished done = run({"init", "--gestures", "art.riv", "--force"});
    EXPECT_EQ(done.status, 0) << done.err;
    return Json::parse(read(manifest)).at(key);
  }

  const std::string manifest = "characters/art/manifest.json";

  int add(rive::Object object) {
    art_.objects.push_back(std::move(object));
    return static_cast<int>(art_.objects.size()) - 2;
  }

 private:
  rive::File art_;
};

TEST_F(GestureRoles, APartWhoseNameAHiddenViewHasTooGoesByItsGroup) {
  figure(group(artboard, "Back", 500, 200, 0));
  figure(group(artboard, "Front", 500, 200));
  const Json roles = guessed("group_map");
  EXPECT_EQ(roles["arm_left"], "Front/arm_left");
  EXPECT_EQ(roles["head"], "Front/head");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
}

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

TEST_F(GestureRoles, ATipFarShortOfItsDrawingIsAFinding) {
  figure(group(artboard, "Hero", 500, 200));
  guessed("group_map");
  set_field(*this, manifest, "/parts_metadata/arm_left/tip", {545, 250});
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out", "--profile", "release"}).messages("wire.pivot"),
              Contains(HasSubstr("the tip of arm_left is 40 px from its pivot, and its drawing reaches 95 px")));
}

TEST_F(GestureRoles, AMouthThatWasHiddenInTheEditorIsNoMouth) {
  const int hero = group(artboard, "Hero", 500, 200);
  figure(hero);
  part(hero, "lips", 0, -20, {20, 8});
  const int other = group(hero, "mouth", 0, -20);
  for (int count = 0; count < 2; ++count)
    add({Type::Rectangle,
         {{Key::Component_parentId,
           add({Type::Shape, {{Key::Component_parentId, other}, {Key::Drawable_drawableFlags, 1}}})}}});
  EXPECT_EQ(guessed("group_map")["mouth"], "lips");
  set_field(*this, manifest, "/group_map/mouth", "mouth");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out", "--profile", "release"}).messages("wire.animations"),
              Contains(HasSubstr("the visemes move nothing")));
}

TEST_F(GestureRoles, AMouthThatLiesOnItsSideStillOpensDownwards) {
  const int hero = group(artboard, "Hero", 500, 200);
  figure(hero);
  part(add({Type::Node, {{Key::Component_parentId, hero}, {Key::TransformComponent_rotation, 1.5708}}}), "mouth", -20,
       0, {8, 20});
  guessed("group_map");
  derive_bundles(*this);
  const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
  const rive::Artboard& board = wired.scene.artboards.at(0);
  const auto m = rive::Pose(board, *find_named(board.animations, "viseme_o"), 0)
                     .world(gesture::node_named(board, "mouth").value())
                     .m;
  EXPECT_NEAR(std::hypot(m[0], m[2]), 0.7, 0.01);
  EXPECT_NEAR(std::hypot(m[1], m[3]), 1.55, 0.01);
}

TEST_F(GestureRoles, AnArmThatAConstraintPlacesIsAFinding) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 100}, 45);
  add({Type::TranslationConstraint, {{Key::Component_parentId, limb}, {Key::TargetedConstraint_targetId, hero}}});
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"), Contains(HasSubstr("a constraint places")));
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

TEST_F(GestureRoles, AHandThatHangsOutOfSightComesIntoItWhenItIsLifted) {
  const int hero = group(artboard, "Hero", 500, 570);
  part(hero, "head", 0, -10, {70, 70}, -35);
  group(part(hero, "arm", 45, 10, {20, 100}, 45), "end", 0, 95);
  film_left_arm_lifted_to(65);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_LT(played_place_of("end")[1], 590);
}

TEST_F(GestureRoles, AnArmThatIsDrawnOnABoneOfAPropIsAFinding) {
  const auto bone = [&](int parent, const std::string& name, double x, double y) {
    constexpr double downwards = 1.5707963;
    return add({Type::RootBone,
                {{Key::Component_name, name},
                 {Key::Component_parentId, parent},
                 {Key::RootBone_x, x},
                 {Key::RootBone_y, y},
                 {Key::TransformComponent_rotation, downwards},
                 {Key::Bone_length, 90}}});
  };
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int sleeve = add({Type::Shape, {{Key::Component_parentId, hero}}});
  const int path = add({Type::PointsPath, {{Key::Component_parentId, sleeve}}});
  const int skin = add({Type::Skin, {{Key::Component_parentId, path}}});
  for (const int each : {bone(hero, "arm", 45, 10), bone(hero, "guitar", 45, 100)})
    add({Type::Tendon, {{Key::Component_parentId, skin}, {Key::Tendon_boneId, each}}});
  EXPECT_EQ(guessed("group_map")["arm_left"], "arm");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"),
              Contains(HasSubstr("is drawn on RootBone 'guitar' too")));
}

TEST_F(GestureRoles, AnArmWhoseHandIsHiddenIsAFinding) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = add(
      {Type::RootBone,
       {{Key::Component_name, "arm"}, {Key::Component_parentId, hero}, {Key::RootBone_x, 45}, {Key::Bone_length, 90}}});
  part(limb, "sleeve", 45, 0, {90, 20});
  const int last = add({Type::Bone, {{Key::Component_parentId, limb}, {Key::Bone_length, 20}}});
  part(group(last, "grip", 0, 0, 0), "fingers", 10, 0, {20, 20});
  EXPECT_EQ(guessed("group_map")["arm_left"], "arm");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"), Contains(HasSubstr("the last bone of arm_left draws")));
  rename(last + 1, "Props");
  EXPECT_EQ(guessed("group_map")["arm_left"], "arm");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"), IsEmpty());
}

TEST_F(GestureRoles, RaisedArmsAreNotLoweredUnderAMask) {
  const int portrait = group(artboard, "Portrait", 500, 300);
  figure(portrait, -45);
  EXPECT_TRUE(guessed("parts_metadata")["arm_left"].contains("rest_angle"));
  mask(portrait, 500, 230, {300, 200});
  EXPECT_FALSE(guessed("parts_metadata")["arm_left"].contains("rest_angle"));
}

TEST_F(GestureRoles, AHandStaysWithinAMask) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  group(part(hero, "arm", 45, 10, {20, 100}, 45), "fingertip", 0, 95);
  mask(hero, 500, 200, {230, 400});
  film_left_arm_lifted_to(90);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_NEAR(played_place_of("fingertip")[0], 610, 5);
}

TEST_F(GestureRoles, APropThatAGestureTakesOffTheArtboardIsAFinding) {
  const int hero = group(artboard, "Hero", 820, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(group(part(hero, "arm", 45, 10, {20, 80}, 35), "hand", 0, 80), "axe", 0, 0, {20, 160}, 110);
  film_left_arm_lifted_to(20);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  film_left_arm_lifted_to(90);
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"),
              testing::ElementsAre(HasSubstr("wave arm_left has an unnamed Shape in 'axe' off the artboard")));
}

TEST_F(GestureRoles, AnArmThatTheArtTurnsIsMeasuredWhereItIsShown) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 100}, 45);
  turn_at_rest(limb, -1);
  write(
      "video/wave.npy",
      as_npy(take_of(60, [](int frame) { return fixtures::Stance{.elbow_left = -130 * eased((frame - 6) / 30.0)}; })));
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  EXPECT_THAT(run({"inspect", "out/art"}).out, HasSubstr("arm_left swings"));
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

TEST_F(GestureRoles, AnArmThatIsLoweredBehindAWideBodyComesForward) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(hero, "body", 0, 30, {150, 100});
  part(hero, "arm_left", 45, -20, {20, 100}, -45);
  part(hero, "arm_right", -45, -20, {20, 100}, -45);
  film_left_arm_lifted_to(100);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  change_riv(*this, "out/art/art_babel_tuned_wired.riv", [](rive::File& file) {
    for (rive::Object& object : file.objects)
      if (object.type == Type::DrawTarget) object.set({Key::DrawTarget_drawableId, rive::no_id});
  });
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"),
              testing::ElementsAre("wave arm_right is behind the body or its own sleeve for 100% of the gesture"));
}

TEST_F(GestureRoles, AForearmOnBonesThatNoArmMovesIsAFinding) {
  const int hero = group(artboard, "Hero", 500, 200);
  figure(hero);
  const int bone = add({Type::RootBone, {{Key::Component_parentId, hero}, {Key::Bone_length, 50}}});
  const int forearm = part(hero, "Forearm_left", 45, 100, {20, 50});
  const int path =
      add({Type::PointsPath, {{Key::Component_parentId, add({Type::Shape, {{Key::Component_parentId, forearm}}})}}});
  const int skin = add({Type::Skin, {{Key::Component_parentId, path}}});
  add({Type::Tendon, {{Key::Component_parentId, skin}, {Key::Tendon_boneId, bone}}});
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"),
              Contains(HasSubstr("neither arm moves Node 'Forearm_left'")));
}

TEST_F(GestureRoles, WhatAnImageHidesIsSaidToBeUnknown) {
  const auto report = [&] {
    guessed("group_map");
    derive_bundles(*this);
    return run({"check", "out", "--verbose"}).out;
  };
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "arm_left", 45, 10, {20, 100}, 45);
  const int head = part(hero, "head", 0, -10, {70, 70}, -35);
  EXPECT_THAT(report(), testing::Not(HasSubstr("an image without a mesh")));
  add({Type::Image, {{Key::Component_parentId, head}}});
  EXPECT_THAT(report(), HasSubstr("an image without a mesh may hide an arm"));
}

TEST_F(GestureRoles, AHandWithoutAnArmFloatsToItsPlaceAndKeepsItsShape) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(hero, "body", 0, 60, {70, 120});
  part(hero, "hand_left", 80, 100, {40, 40});
  part(hero, "hand_right", -80, 100, {40, 40});
  // The wrist ends at the middle of the chest.
  write("video/wave.npy", as_npy(take_of(40, [](int frame) {
          return fixtures::Stance{.arm_left = -20 * eased((frame - 6) / 12.0),
                                  .elbow_left = 120 * eased((frame - 6) / 12.0)};
        })));
  EXPECT_EQ(guessed("parts_metadata")["arm_left"],
            Json::parse(R"({"pivot": [580, 220], "tip": [580, 300], "floats": true})"));
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
  const auto [x, y] = played_place_of("hand_left (art)");
  EXPECT_NEAR(x, 500, 25);
  EXPECT_NEAR(y, 260, 25);
  const auto axes = played_world_of("hand_left (art)").m;
  EXPECT_NEAR(axes[0] * axes[3] - axes[1] * axes[2], 1, 1e-4);
}

TEST_F(GestureRoles, ARootBoneMayTurnAboutAnotherPivot) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "body", 0, 60, {70, 120});
  const int bone = add(
      {Type::RootBone, {{Key::Component_name, "arm_left"}, {Key::Component_parentId, hero}, {Key::RootBone_x, 45}}});
  part(bone, "", 0, 0, {20, 100}, 45);
  write("video/wave.npy",
        as_npy(take_of(40, [](int frame) { return fixtures::Stance{.elbow_left = 120 * eased((frame - 6) / 12.0)}; })));
  guessed("group_map");
  write(manifest, Json::parse(read(manifest))
                      .patch(R"([{"op": "replace", "path": "/parts_metadata/arm_left/pivot/1", "value": 205}])"_json)
                      .dump());
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.pivot"), IsEmpty());
}

TEST_F(GestureRoles, ASingleArmApartFromTheFigureIsNotItsArm) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(hero, "body", 0, 60, {70, 120});
  part(artboard, "arm", 800, 100, {20, 100});
  EXPECT_EQ(guessed("group_map"), Json::parse(R"({"body": "Hero", "head": "head", "root": "Hero"})"));
}

TEST_F(GestureRoles, AnArmWhoseDrawOrderTheArtSwitchesComesForwardAndRestsInItsPlace) {
  const int curtain = part(artboard, "curtain", 100, 100, {50, 50}) + 1;
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int body = part(hero, "body", 0, 30, {150, 100}) + 1;
  const int limb = part(hero, "arm_left", 45, -20, {20, 100}, -45) + 1;
  part(hero, "arm_right", -45, -20, {20, 100}, -45);
  const int rules = add({Type::DrawRules, {{Key::Component_parentId, hero}}});
  const int before_curtain =
      add({Type::DrawTarget, {{Key::Component_parentId, rules}, {Key::DrawTarget_drawableId, curtain}}});
  add({Type::LinearAnimation, {{Key::Animation_name, "still"}}});
  add({Type::LinearAnimation, {{Key::Animation_name, "step out"}}});
  add({Type::KeyedObject, {{Key::KeyedObject_objectId, rules}}});
  add({Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::DrawRules_drawTargetId)}}});
  add({Type::KeyFrameId, {{Key::KeyFrameId_value, before_curtain}}});
  film_left_arm_lifted_to(-60);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
  const rive::Artboard& board = wired.scene.artboards.at(0);
  const auto depth_in = [&](const char* animation, int drawable) {
    return rive::DrawOrder(board).depth_of(static_cast<std::uint32_t>(drawable),
                                           rive::Pose(board, *find_named(board.animations, animation), 60));
  };
  EXPECT_LT(depth_in("wave", limb), depth_in("wave", body));
  EXPECT_GT(depth_in("idle", limb), depth_in("idle", body));
  EXPECT_LT(depth_in("step out", limb), depth_in("step out", curtain));
}

TEST_F(GestureRoles, ATuftOnOneSideOfTheHeadIsNotTheHead) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(group(hero, "rightHead"), "head tuft", 40, -40, {20, 20});
  part(hero, "arm_left", 45, 10, {20, 100}, 45);
  EXPECT_FALSE(guessed("group_map").contains("head"));
}

}  // namespace
}  // namespace animaudit::test
