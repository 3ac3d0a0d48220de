#include "oracles/formats/rive/draw_order.hpp"
#include "tests/support/drawn_art.hpp"

// How a gesture plays on art that is rigged in its own way, and what is reported where it cannot.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

using PlayedOnArt = DrawnArt;

Json curl() {
  return take_of(60, [](int frame) { return fixtures::Stance{.elbow_left = -130 * eased((frame - 6) / 30.0)}; });
}

TEST_F(PlayedOnArt, APartWhoseNameAHiddenViewHasTooGoesByItsGroup) {
  figure(group(artboard, "Back", 500, 200, 0));
  figure(group(artboard, "Front", 500, 200));
  const Json roles = guessed("group_map");
  EXPECT_EQ(roles["arm_left"], "Front/arm_left");
  EXPECT_EQ(roles["head"], "Front/head");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
}

TEST_F(PlayedOnArt, ATipFarShortOfItsDrawingIsAFinding) {
  figure(group(artboard, "Hero", 500, 200));
  guessed("group_map");
  set_field(*this, manifest, "/parts_metadata/arm_left/tip", {545, 250});
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out", "--profile", "release"}).messages("wire.pivot"),
              Contains(HasSubstr("the tip of arm_left is 40 px from its pivot, and its drawing reaches 95 px")));
}

TEST_F(PlayedOnArt, AMouthThatWasHiddenInTheEditorIsNoMouth) {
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

TEST_F(PlayedOnArt, AMouthThatLiesOnItsSideStillOpensDownwards) {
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

TEST_F(PlayedOnArt, AnArmThatAConstraintPlacesIsAFinding) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 100}, 45);
  add({Type::TranslationConstraint, {{Key::Component_parentId, limb}, {Key::TargetedConstraint_targetId, hero}}});
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.groups"), Contains(HasSubstr("a constraint places")));
}

TEST_F(PlayedOnArt, AHandThatHangsOutOfSightComesIntoItWhenItIsLifted) {
  const int hero = group(artboard, "Hero", 500, 570);
  part(hero, "head", 0, -10, {70, 70}, -35);
  group(part(hero, "arm", 45, 10, {20, 100}, 45), "end", 0, 95);
  film_left_arm_lifted_to(65);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_LT(played_place_of("end")[1], 590);
}

TEST_F(PlayedOnArt, AnArmThatIsDrawnOnABoneOfAPropIsAFinding) {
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

TEST_F(PlayedOnArt, AnArmWhoseHandIsHiddenIsAFinding) {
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

TEST_F(PlayedOnArt, AHandStaysWithinAMask) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  group(part(hero, "arm", 45, 10, {20, 100}, 45), "fingertip", 0, 95);
  mask(hero, 500, 200, {230, 400});
  film_left_arm_lifted_to(90);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_NEAR(played_place_of("fingertip")[0], 610, 5);
}

TEST_F(PlayedOnArt, APropThatAGestureTakesOffTheArtboardIsAFinding) {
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

TEST_F(PlayedOnArt, AnArmThatTheArtTurnsIsMeasuredWhereItIsShown) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = part(hero, "arm", 45, 10, {20, 100}, 45);
  hold_at_rest({{limb, Key::TransformComponent_rotation, -1}});
  write("video/wave.npy", as_npy(curl()));
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  EXPECT_THAT(run({"inspect", "out/art"}).out, HasSubstr("arm_left swings"));
}

TEST_F(PlayedOnArt, AnArmThatIsLoweredBehindAWideBodyComesForward) {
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

TEST_F(PlayedOnArt, AForearmOnBonesThatNoArmMovesIsAFinding) {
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

TEST_F(PlayedOnArt, WhatAnImageHidesIsSaidToBeUnknown) {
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

TEST_F(PlayedOnArt, AHandWithoutAnArmFloatsToItsPlaceAndKeepsItsShape) {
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

TEST_F(PlayedOnArt, ARootBoneMayTurnAboutAnotherPivot) {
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

TEST_F(PlayedOnArt, AnArmWhoseDrawOrderTheArtSwitchesComesForwardAndRestsInItsPlace) {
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

TEST_F(PlayedOnArt, AnArmWhoseOriginTheArtMovesTurnsAtItsShoulder) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int limb = group(hero, "arm", 900, 10);
  const int drawing = part(limb, "drawing", -855, 0, {20, 100}, 45);
  group(drawing, "end", 0, 95);
  hold_at_rest({{limb, Key::Node_x, 45}, {limb, Key::TransformComponent_rotation, 0}, {drawing, Key::Node_x, 0}});
  film_left_arm_lifted_to(90);
  EXPECT_NEAR(guessed("parts_metadata").at("arm_left").at("pivot").at(0).get<double>(), 545, 10);
  derive_bundles(*this);
  EXPECT_NEAR(played_place_of("end")[0], 633, 15);
  EXPECT_NEAR(played_place_of("end")[1], 217, 15);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
}

TEST_F(PlayedOnArt, AnArmUnderABoneWithoutLengthFoldsAlongItself) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int holder =
      add({Type::RootBone, {{Key::Component_name, "arm"}, {Key::Component_parentId, hero}, {Key::RootBone_x, 45}}});
  const int bone =
      add({Type::Bone,
           {{Key::Component_parentId, holder}, {Key::TransformComponent_rotation, 1.5708}, {Key::Bone_length, 100}}});
  group(part(bone, "paw", 50, 0, {100, 20}), "end", 50, 0);
  write("video/wave.npy", as_npy(curl()));
  guessed("group_map");
  derive_bundles(*this);
  const auto [x, y] = played_place_of("end");
  EXPECT_LT(std::hypot(x - 545, y - 200), 85);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
}

TEST_F(PlayedOnArt, AHandThatCannotGetAcrossAWideBodySwingsAsFarInArmLengths) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "body", 0, 60, {940, 200});
  part(hero, "head", 0, -40, {70, 70}, -35);
  part(hero, "arm_left", 470, 10, {20, 100}, 45);
  part(hero, "arm_right", -470, 10, {20, 100}, 45);
  constexpr std::size_t frames = 90;
  Json take = take_of(frames, [](int) { return fixtures::Stance{}; });
  const landmarks::Pose rest = fixtures::pose_in({});
  const motion::Vec3 middle = landmarks::between_shoulders(rest);
  const double half_width = rest[landmarks::left_shoulder].x - middle.x;
  for (std::size_t frame = 0; frame < frames; ++frame)
    take["frames"][frame][landmarks::left_wrist] = {
        middle.x + half_width * (std::sin(static_cast<double>(frame) / 4) - 0.3), middle.y + 60, 0.9};
  write("video/wave.npy", as_npy(take));
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), testing::Not(Contains(HasSubstr("times as far"))));
  EXPECT_THAT(run({"inspect", "out/art"}).out, testing::ContainsRegex(R"(arm_left swings (0\.[89]|1\.[01]))"));
}

TEST_F(PlayedOnArt, AGloveOnBonesWithoutNamesMovesWithThem) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int collar = add({Type::RootBone, {{Key::Component_parentId, hero}, {Key::Bone_length, 30}}});
  const int upper =
      add({Type::Bone,
           {{Key::Component_parentId, collar}, {Key::TransformComponent_rotation, 1.5708}, {Key::Bone_length, 60}}});
  const int lower = add({Type::Bone, {{Key::Component_parentId, upper}, {Key::Bone_length, 60}}});
  part(upper, "", 30, 0, {60, 10});
  part(lower, "hand", 60, 0, {24, 24});
  film_left_arm_lifted_to(90);
  const Json roles = guessed("group_map");
  EXPECT_EQ(roles.at("arm_left"), "hand/../..");
  EXPECT_EQ(roles.at("forearm_left"), "hand/..");
  derive_bundles(*this);
  EXPECT_NEAR(played_place_of("hand")[0], 650, 10);
  EXPECT_NEAR(played_place_of("hand")[1], 200, 15);
}

TEST_F(PlayedOnArt, AConstraintThatMirrorsTheOtherArmIsStilled) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  const int left = part(hero, "arm_left", 45, 10, {20, 100}, 45);
  const int mirror = add({Type::RotationConstraint,
                          {{Key::Component_parentId, part(hero, "arm_right", -45, 10, {20, 100}, 45)},
                           {Key::TargetedConstraint_targetId, left},
                           {Key::Constraint_strength, -1}}});
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_EQ(played_value_of(mirror, Key::Constraint_strength), 0);
}

TEST_F(PlayedOnArt, AnArmThatRestsStaysBehindTheBodyAndTheArtsOwnKeysOnItsBonesAreHeld) {
  const int hero = group(artboard, "Hero", 500, 200);
  part(hero, "head", 0, -10, {70, 70}, -35);
  part(hero, "arm_left", 45, 10, {20, 100}, 45);
  part(hero, "body", 0, 60, {70, 120});
  const int bone = add({Type::RootBone,
                        {{Key::Component_parentId, group(hero, "arm_right", -30, 10)},
                         {Key::TransformComponent_rotation, 1.2},
                         {Key::Bone_length, 90}}});
  part(bone, "", 45, 0, {90, 20});
  hold_at_rest({{bone, Key::TransformComponent_rotation, 1.1}});
  film_left_arm_lifted_to(90);
  guessed("group_map");
  derive_bundles(*this);
  EXPECT_NEAR(played_value_of(bone, Key::TransformComponent_rotation), 1.1, 1e-5);
  const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
  EXPECT_EQ(std::ranges::count(wired.file.objects, Type::DrawRules, &rive::Object::type), 0);
}

}  // namespace
}  // namespace animaudit::test
