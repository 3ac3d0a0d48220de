#include <gmock/gmock.h>

#include "fixtures/animals.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/takes.hpp"

// From an empty folder to a first bundle.
namespace animaudit::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A trunk that points up, with an arm straight out to each side.
std::string bone_figure(bool has_ik = false) {
  constexpr double quarter_turn = 1.5707963;
  const auto bone = [](const char* name, int parent, double turn) {
    return rive::Object{Type::Bone,
                        {{Key::Component_name, name},
                         {Key::Component_parentId, parent},
                         {Key::TransformComponent_rotation, turn},
                         {Key::Bone_length, 60}}};
  };
  rive::File file;
  file.objects = {
      {Type::Backboard},
      {Type::Artboard,
       {{Key::Component_name, "Figure"}, {Key::LayoutComponent_width, 400}, {Key::LayoutComponent_height, 400}}},
      {Type::RootBone,
       {{Key::Component_name, "Spine"},
        {Key::RootBone_x, 200},
        {Key::RootBone_y, 300},
        {Key::TransformComponent_rotation, -quarter_turn},
        {Key::Bone_length, 100}}},
      bone("Head", 1, 0),
      bone("Arm_left", 1, -quarter_turn),
      bone("Arm_right", 1, quarter_turn),
      {Type::Shape, {{Key::Component_parentId, 2}}},
      {Type::Shape, {{Key::Component_parentId, 3}}},
      {Type::Shape, {{Key::Component_parentId, 4}}}};
  if (has_ik)
    file.objects.push_back({Type::IKConstraint, {{Key::Component_parentId, 4}, {Key::TargetedConstraint_targetId, 2}}});
  return to_riv(file);
}

class GestureStart : public testing::Test, protected Project {
 protected:
  void start(const std::string& name, const std::string& art) const {
    write(name, art);
    const Finished done = run({"init", "--gestures", name});
    ASSERT_EQ(done.status, 0) << done.err;
  }
};

TEST_F(GestureStart, InitFindsTheRolesAndWritesAProjectThatDerives) {
  write("video/wave.npy", as_npy(lifting_take()));
  start("fox.riv", fixtures::animals().at(1).art);
  const Json guessed = Json::parse(read("characters/fox/manifest.json"));
  const Json drawn = Json::parse(fixtures::animals().at(1).manifest);
  EXPECT_EQ(nlohmann::json(guessed["group_map"]), nlohmann::json(drawn["group_map"]));
  for (const auto& part : drawn["parts_metadata"].items())
    for (const std::size_t axis : {0U, 1U})
      EXPECT_NEAR(guessed["parts_metadata"][part.key()]["pivot"][axis].get<double>(),
                  part.value()["pivot"][axis].get<double>(), 15)
          << part.key();
  EXPECT_NEAR(guessed["arm_length"].get<double>(), 165, 20);

  const std::string defaults = read(defaults_file);
  start("chick.riv", fixtures::animals().at(0).art);
  EXPECT_EQ(read(defaults_file), defaults);
  EXPECT_THAT(refusal({"init", "--gestures", "fox.riv"}), HasSubstr("manifest.json exists; --force replaces it"));
  EXPECT_EQ(run({"derive", ".", "--out", "out", "--dashboard"}).status, 0);
  EXPECT_THAT(audit({"check", "--profile", "release"}).rules(), IsEmpty());
  EXPECT_NEAR(field(*this, "out/chick/gesture_schema_v3.json", "/gestures/wave/arm_left.rotation/magnitude"), 60, 0.01);
  EXPECT_THAT(read("out/fox/motion_curves_dashboard.html"), HasSubstr("arm_left.rotation"));
}

TEST_F(GestureStart, TakesTheBonesAfterTwoCollarbonesForTheArms) {
  write("mocap/reach.json",
        fixtures::capture_joints([](double time) { return fixtures::Stance{.arm_left = -50 * time}; }, 30).dump());
  write("figure.riv", bone_figure());
  change_riv(*this, "figure.riv", [](rive::File& file) {
    // The artboard has seven parts and itself, so these two bones are its eighth and ninth.
    for (const int collarbone : {3, 4})
      file.objects.push_back({Type::Bone, {{Key::Component_parentId, collarbone}, {Key::Bone_length, 50}}});
    for (const int bone : {8, 9}) file.objects.push_back({Type::Shape, {{Key::Component_parentId, bone}}});
  });
  start("figure.riv", read("figure.riv"));
  EXPECT_EQ(Answer{.json = read("characters/figure/manifest.json")}.at("/group_map/arm_left"), "Arm_right/bone");
  derive_bundles(*this);
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(GestureStart, FindsUnnamedBonesThroughAGroup) {
  write("figure.riv", bone_figure());
  change_riv(*this, "figure.riv", [](rive::File& file) {
    const auto add_bone = [&](Type type, int parent, double length) {
      file.objects.push_back({type, {{Key::Component_parentId, parent}, {Key::Bone_length, length}}});
    };
    // These are the parts 8 to 12. One arm has a forearm, and the other only a hand.
    file.objects.push_back({Type::Node, {{Key::Component_parentId, 4}, {Key::Node_x, 60}}});
    add_bone(Type::RootBone, 8, 50);
    add_bone(Type::Bone, 9, 45);
    add_bone(Type::Bone, 3, 50);
    add_bone(Type::Bone, 11, 10);
    for (const int bone : {10, 12}) file.objects.push_back({Type::Shape, {{Key::Component_parentId, bone}}});
  });
  start("figure.riv", read("figure.riv"));
  const Json roles = Json::parse(read("characters/figure/manifest.json"))["group_map"];
  EXPECT_EQ(roles["arm_left"], "Arm_right/bone");
  EXPECT_EQ(roles["forearm_left"], "Arm_right/bone/bone");
  EXPECT_EQ(roles["arm_right"], "Arm_left/bone");
  EXPECT_FALSE(roles.contains("forearm_right"));
}

TEST_F(GestureStart, KeepsTheJointsThatTheArtistTurnsAndPutsTheNeckAboveABeard) {
  rive::File file;
  file.objects = {
      {Type::Backboard},
      {Type::Artboard,
       {{Key::Component_name, "Elder"}, {Key::LayoutComponent_width, 400}, {Key::LayoutComponent_height, 400}}}};
  // Each part is a group with one oval, which lies so far below the group's origin.
  const auto add_part = [&](const char* name, double x, double y, double drop, double height) {
    const std::size_t id = file.objects.size() - 1;
    file.objects.push_back({Type::Node, {{Key::Component_name, name}, {Key::Node_x, x}, {Key::Node_y, y}}});
    file.objects.push_back({Type::Shape, {{Key::Component_parentId, id}, {Key::Node_y, drop}}});
    file.objects.push_back(
        {Type::Ellipse,
         {{Key::Component_parentId, id + 1}, {Key::ParametricPath_width, 30}, {Key::ParametricPath_height, height}}});
  };
  add_part("ArmL", 260, 180, 50, 100);
  add_part("ArmR", 140, 180, 50, 100);
  add_part("Head", 200, 0, 170, 260);
  file.objects.push_back({Type::LinearAnimation, {{Key::Animation_name, "sway"}}});
  for (const int limb : {1, 4})
    file.objects.insert(
        file.objects.end(),
        {{Type::KeyedObject, {{Key::KeyedObject_objectId, limb}}},
         {Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::TransformComponent_rotation)}}},
         {Type::KeyFrameDouble}});
  start("elder.riv", to_riv(file));
  const Answer manifest{.json = read("characters/elder/manifest.json")};
  EXPECT_EQ(manifest.number("/parts_metadata/arm_left/pivot/1"), 180);
  EXPECT_EQ(manifest.number("/parts_metadata/head/pivot/1"), 180);
}

TEST_F(GestureStart, ABoneRigTakesWhatItCanAndSaysWhatItLeftOut) {
  write("mocap/reach.json",
        fixtures::capture_joints(
            [](double time) { return fixtures::Stance{.arm_left = -50 * time, .elbow_left = -80 * time}; }, 30)
            .dump());
  write("mocap/slide.json",
        R"({"fps": 10, "segments": [{"channels": {"arm_left.x": [0, 9, 0], "head.rotation": [0, 9, 0]}}]})");
  start("figure.riv", bone_figure());
  const Answer manifest{.json = read("characters/figure/manifest.json")};
  EXPECT_EQ(manifest.at("/group_map/arm_left"), "Arm_right") << "the sides go by the picture";
  EXPECT_EQ(manifest.number("/parts_metadata/arm_left/rest_angle"), 90);
  const Finished done = run({"derive", ".", "--out", "out"});
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.err, HasSubstr("leaves out arm_left.x: 'Arm_right' is a child bone"));
  EXPECT_THAT(audit().each("/findings", "/message"), testing::Contains(HasSubstr("turn about points only 0 px apart")));
  const Names but_pivots{"check", "--ignore", "wire.pivot"};
  EXPECT_THAT(audit(but_pivots).rules(), IsEmpty());
  write("characters/figure/figure.riv", bone_figure(true));
  derive_bundles(*this);
  EXPECT_THAT(audit(but_pivots).rules(), IsEmpty()) << "each gesture turns the constraint off";
  change_riv(*this, "out/figure/figure_babel_tuned_wired.riv", [](rive::File& file) {
    file.objects.push_back({Type::IKConstraint, {{Key::Component_parentId, 4}, {Key::TargetedConstraint_targetId, 2}}});
  });
  EXPECT_THAT(audit().only("wire.groups").message, HasSubstr("a constraint turns Bone 'Arm_right'"));
}

TEST_F(GestureStart, InspectListsTheNamedNodes) {
  write("figure.riv", bone_figure());
  EXPECT_THAT(run({"inspect", "figure.riv"}).out,
              HasSubstr("  bone 'Spine'  at (200.0, 300.0)\n    bone 'Head'  at (200.0, 200.0)\n"));
  EXPECT_EQ(ask({"inspect", "figure.riv", "--json"}).at("/artboards/0/nodes/1"),
            R"({"name":"Head","parent":"Spine","type":"bone","x":200,"y":200})");
  write("pet.riv", to_riv({.objects = {{Type::Backboard}, {Type::Artboard}}}));
  EXPECT_THAT(refusal({"init", "--gestures", "pet.riv"}), HasSubstr("shows no node named as a body, a head or an arm"));
}

TEST_F(GestureStart, DeriveNamesEveryProblemAndItsMend) {
  start("figure.riv", bone_figure());
  const char* manifest = "characters/figure/manifest.json";
  set_field(*this, manifest, "/arm_length", nullptr);
  set_field(*this, manifest, "/group_map/head", "Haed");
  set_field(*this, manifest, "/parts_metadata/arm_left/pivot", {1, 2});
  set_field(*this, defaults_file, "/playback_fps", nullptr);
  set_field(*this, defaults_file, "/smoothing/window", 8);
  set_field(*this, defaults_file, "/gestures", {"idle", "wave", "clap"});
  write("video/clap.json", "[");
  const Finished done = run({"derive", ".", "--out", "out"});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err, AllOf(HasSubstr("/arm_length is missing; try 60"), HasSubstr("did you mean 'Head'?"),
                              HasSubstr("make its pivot [200.0, 200.0]"), HasSubstr("/playback_fps is missing; try 60"),
                              HasSubstr("must be odd, and over the order; try 9"), HasSubstr("add video/wave.json"),
                              HasSubstr("video/clap.json:1: the file is no valid JSON")));
}

TEST_F(GestureStart, TheSvgAndMissingPivotsAreChecked) {
  write(
      "chick.svg",
      R"(<svg><g id="Root"><g id="Body"><g id="Head"/><g id="Eyes"/><g id="g1" inkscape:label="Mouth"/><g id="ArmL"/><g id="Arm_R"/></g></g></svg>)");
  start("chick.riv", fixtures::animals().at(0).art);
  set_field(*this, chick_manifest, "/parts_metadata/head", nullptr);
  derive_bundles(*this);
  const Audit found = audit();
  EXPECT_THAT(found.messages("wire.groups"),
              ElementsAre(HasSubstr("'ArmR', which the SVG lacks; did you mean 'Arm_R'?")));
  EXPECT_THAT(found.messages("wire.pivot"),
              ElementsAre("head has no pivot, so it turns about the artboard's centre; try [400, 500]"));
}

/// The first release's bundle plays patterns, and `derive` had no part in it as it is today.
TEST(PatternBundle, IsHeldToItsPatterns) {
  const Project project;
  run_tool(project, {"cp", "-r", in_checkout("tests/stored/0.1/gestures/."), "."});
  const Audit sound = project.audit({"check", "out"});
  EXPECT_THAT(sound.rules(), IsEmpty());
  EXPECT_THAT(sound.only("wire.view-model").message, HasSubstr("nothing reads walk_in, waiting"));
  change_riv(project, wired_chick, [](rive::File& file) {
    for (rive::Object* keyframe : fixtures::keyframes_of(file, "ask_child", "ArmR", Key::TransformComponent_rotation))
      keyframe->set({Key::KeyFrameDouble_value, keyframe->number(Key::KeyFrameDouble_value) / 2});
  });
  EXPECT_THAT(project.audit({"check", "out"}).messages("wire.magnitude"),
              ElementsAre("ask_child arm_right.rotation plays 31°; the spec says 62°, and the video measured 62°"));
}

}  // namespace
}  // namespace animaudit::test
