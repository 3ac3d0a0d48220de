#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "tests/support/old_fbx.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using fixtures::Fbx;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

auto is_at(double x, double y, double z) {
  return ElementsAre(DoubleNear(x, 1e-5), DoubleNear(y, 1e-5), DoubleNear(z, 1e-5));
}

/// A Tip one unit along x from an Arm, and a take of one second.
class FbxArm : public testing::Test, protected Project {
 protected:
  std::vector<double> sampled(const std::string& node, const std::string& time) const {
    const Answer answer = ask({"sample", "a.fbx", "--times", time});
    std::vector<double> position;
    for (const std::string& number : answer.each("/nodes/" + node + "/positions/0"))
      position.push_back(std::stod(number));
    return position;
  }
  std::vector<double> tip_at(const std::string& time = "0") const {
    write("a.fbx", file.binary());
    return sampled("1", time);
  }
  Fbx::Properties& properties(const std::string& node) { return file.object("Model", node).properties; }

  Fbx file;
  Fbx::Id arm = file.add({"Model", "Arm", "LimbNode"});
  Fbx::Id tip = file.add({"Model", "Tip", "LimbNode", {{"Lcl Translation", {1, 0, 0}}}}, arm);
  Fbx::Id layer = file.add_take("Swing", 0, 1);
};

TEST_F(FbxArm, TurnsAboutItsPivot) {
  properties("Arm") = {{"Lcl Rotation", {0, 0, 90}}, {"RotationPivot", {3, 0, 0}}};
  EXPECT_THAT(tip_at(), is_at(3, -2, 0));
}

TEST_F(FbxArm, TheOrderAndPreRotationHoldOnlyWhileRotationIsActive) {
  properties("Arm") = {{"Lcl Rotation", {90, 0, 90}}, {"RotationOrder", {5}}, {"PreRotation", {0, 90, 0}}};
  EXPECT_THAT(tip_at(), is_at(1, 0, 0));
  properties("Arm")["RotationActive"] = {0};
  EXPECT_THAT(tip_at(), is_at(0, 1, 0));
}

TEST_F(FbxArm, ScaleCompensationKeepsAParentsScaleFromItsGrandchild) {
  properties("Arm") = {{"Lcl Scaling", {2, 2, 2}}};
  file.add({"Model", "Nail", "LimbNode", {{"Lcl Translation", {1, 0, 0}}}}, tip);
  EXPECT_THAT(tip_at(), is_at(2, 0, 0));
  EXPECT_THAT(sampled("2", "0"), is_at(4, 0, 0));
  properties("Tip")["InheritType"] = {2};
  EXPECT_THAT(tip_at(), is_at(2, 0, 0));
  EXPECT_THAT(sampled("2", "0"), is_at(3, 0, 0));
  configure("[rules]\nfbx.import.engine = 'unity'");
  EXPECT_THAT(audit().only("fbx.import").message, HasSubstr("undoes a parent's scale on Tip"));
}

TEST_F(FbxArm, EachKindOfSpanHasItsShape) {
  const Fbx unkeyed = file;
  for (const auto& [span, due] : {std::pair(Fbx::Span::constant, 0.0),
                                  {Fbx::Span::linear, 2},
                                  {Fbx::Span::automatic, 2},
                                  {Fbx::Span::flat, 1.25}}) {
    file = unkeyed;
    file.add_keys(layer, tip, "Lcl Translation", {0, 1}, {{0, 8}, {0, 0}, {0, 0}}, span);
    EXPECT_THAT(tip_at("0.25"), is_at(due, 0, 0));
  }
}

TEST_F(FbxArm, AWholeTurnBetweenTwoKeysIsPlayed) {
  file.add_keys(layer, arm, "Lcl Rotation", {0, 1}, {{0, 0}, {0, 0}, {0, 360}});
  EXPECT_THAT(tip_at("0.5"), is_at(-1, 0, 0));
  EXPECT_THAT(audit().of("clip.empty"), IsEmpty());
}

TEST_F(FbxArm, KeysBetweenFramesDoNotChangeTheRate) {
  Fbx::Reals times;
  for (int frame = 0; frame <= 30; ++frame) times.push_back(frame / 30.0);
  for (int part = 1; part < 50; ++part) times.insert(times.begin() + part, part / 1500.0);
  file.add_keys(layer, arm, "Lcl Rotation", times, {times, times, times});
  write("a.fbx", file.binary());
  EXPECT_THAT(run({"inspect", "a.fbx"}).out, HasSubstr("1.000 s at 30 fps"));
}

TEST_F(FbxArm, ALayerAddsMixesOrReplaces) {
  file.add_keys(layer, tip, "Lcl Translation", {0}, {{2}, {0}, {0}});
  const Fbx::Id upper = file.add({"AnimationLayer", "Upper"}, file.id_of("AnimationStack", "Swing"));
  file.add_keys(upper, tip, "Lcl Translation", {0}, {{10}, {0}, {0}});
  for (const auto& [mode, due] : {std::pair(0.0, 7.0), {1, 10}, {2, 6}}) {
    file.object("AnimationLayer", "Upper").properties = {{"BlendMode", {mode}}, {"Weight", {50}}};
    EXPECT_THAT(tip_at(), is_at(due, 0, 0));
  }
}

TEST_F(FbxArm, Version6IsPlayed) {
  write("a.fbx", sliding_box_fbx_6);
  EXPECT_THAT(sampled("0", "0.25"), is_at(2.5, 1.25, 5));
  EXPECT_EQ(audit().only("fbx.import").severity, "note");
}

TEST_F(FbxArm, ALoopOfParentsIsAnError) {
  file.connect(arm, tip);
  write("a.fbx", file.binary());
  EXPECT_THAT(audit().only("fbx.syntax").message, HasSubstr("its own ancestor"));
}

TEST_F(FbxArm, KeysWithoutValuesAreAnError) {
  file.add_keys(layer, tip, "Lcl Translation", {0, 1}, {{0}, {0}, {0}});
  write("a.fbx", file.ascii());
  EXPECT_EQ(audit().only("fbx.syntax").message, "a curve has 2 times and 1 values");
}

class FbxKnight : public testing::Test, protected Project {
 protected:
  Audit checked() const {
    write("a.fbx", fixtures::to_fbx(knight).binary());
    return audit({"check", "a.fbx"});
  }
  void keep_only_the_walk() {
    knight.surfaces.clear();
    knight.props.clear();
    knight.animations.resize(1);
  }
  void declare_rig() const {
    write("model.fbx", fixtures::to_fbx(fixtures::knight()).binary());
    configure("[rules]\nskeleton.rig.reference = 'model.fbx'");
  }

  skin::Character knight = fixtures::knight();
};

TEST_F(FbxKnight, EveryEncodingIsCleanAndTheSame) {
  EXPECT_THAT(checked().rules(), IsEmpty());
  bless();
  const Fbx file = fixtures::to_fbx(knight);
  for (const std::string& bytes :
       {file.binary(7500), file.ascii(), "\xEF\xBB\xBF" + replaced_everywhere(file.ascii(), "\n", "\r\n")}) {
    write("a.fbx", bytes);
    EXPECT_THAT(audit().rules(), IsEmpty());
  }
  knight.animations[1].channels.pop_back();
  EXPECT_EQ(checked().status, 1);
}

TEST_F(FbxKnight, ADiffWithItsGltfSeesOnlyTheAnimation) {
  write("a.glb", fixtures::to_gltf(knight).glb());
  for (skin::Animation& clip : knight.animations) clip.name = "Armature|" + clip.name + "_Armature";
  Fbx file = fixtures::to_fbx(knight);
  file.settings["UnitScaleFactor"] = {1};
  file.settings["UpAxis"] = {2};
  file.settings["FrontAxis"] = {1};
  file.settings["FrontAxisSign"] = {-1};
  file.connect(
      file.id_of("Model", "Hips"),
      file.add({"Model", "Armature", "Null", {{"Lcl Scaling", {100, 100, 100}}, {"Lcl Rotation", {90, 0, 0}}}}));
  write("a.fbx", file.binary());
  EXPECT_THAT(audit({"diff", "a.fbx", "a.glb"}).rules(), IsEmpty());
  knight.animations[0].channels = knight.animations[1].channels;
  write("a.fbx", fixtures::to_fbx(knight).binary());
  EXPECT_EQ(audit({"diff", "a.fbx", "a.glb"}).status, 1);
}

TEST_F(FbxKnight, MixamosClipGoesByItsFilesNameBesideLeftoverTakes) {
  keep_only_the_walk();
  knight.animations[0].name = "mixamo.com";
  knight.animations.insert(knight.animations.begin(), {.name = "Take 001", .duration = 3});
  knight.animations.insert(knight.animations.begin(), fixtures::mannequin().animations[1])->name = "Rig|PoseLib";
  EXPECT_THAT(checked().rules(), IsEmpty());
  configure("[[override]]\nclips = ['a']\nrules.clip.duration.max = 0.5");
  EXPECT_THAT(checked().rules(), ElementsAre("clip.duration"));
}

TEST_F(FbxKnight, APropIsSound) {
  knight.surfaces.clear();
  knight.skins.clear();
  knight.animations.clear();
  EXPECT_THAT(checked().rules(), IsEmpty());
}

TEST_F(FbxKnight, TheEngineChoosesWhatIsAWarning) {
  std::fill_n(knight.surfaces[0].weights.begin(), 4, 0.0F);
  EXPECT_EQ(checked().only("fbx.import").severity, "note");
  configure("[rules]\nfbx.import.engine = 'unity'");
  EXPECT_EQ(checked().only("fbx.import").severity, "warning");
  configure("[rules]\nfbx.import.engine = 'godot'");
  EXPECT_THAT(checked().of("fbx.import"), IsEmpty());
}

TEST_F(FbxKnight, AVertexWithNoFaceNeedsNoWeight) {
  skin::Surface& body = knight.surfaces[0];
  body.positions.insert(body.positions.end(), {0.8F, 1.5F, 0});
  body.joints.resize(body.joints.size() + 4);
  body.weights.resize(body.joints.size());
  configure("[rules]\nfbx.import.engine = 'unity'");
  EXPECT_THAT(checked().rules(), IsEmpty());
}

TEST_F(FbxKnight, BorrowedMotionTravelsUnderAStillGroupAndThroughABvh) {
  // The shin gets axes of its own, as bones have in most rigs.
  knight.nodes[static_cast<std::size_t>(fixtures::joint_named(fixtures::wave(1), "LeftLeg"))].rest.rotation =
      motion::about_axis(0, 40);
  Fbx file = fixtures::to_fbx(knight);
  file.connect(file.id_of("Model", "Hips"), file.add({"Model", "Rig", "Null"}));
  write("a.fbx", file.binary());
  ASSERT_EQ(run({"convert", "a.fbx", "a.bvh", "--to", "bvh"}).status, 0);
  const Answer own = ask({"sample", "a.fbx", "--times", "0,1"});
  const std::string toe = std::to_string(file.id_of("Model", "LeftToe") - 1);
  const auto ahead = [&](const Answer& answer) {
    return answer.number("/nodes/" + toe + "/positions/1/2") - answer.number("/nodes/0/positions/0/2");
  };
  EXPECT_GT(ahead(own), 0.5);
  for (const char* motion : {"a.fbx", "a.bvh"})
    EXPECT_NEAR(ahead(ask({"sample", "a.fbx", "--motion", motion, "--times", "0,1"})), ahead(own), 1e-3) << motion;
}

TEST_F(FbxKnight, UnrealWantsUniqueNamesAndAWholeBindPose) {
  configure("[rules]\nfbx.import.engine = 'unreal'");
  Fbx file = fixtures::to_fbx(knight);
  file.object("Pose", "Bind").children.pop_back();
  file.object("Model", "LeftHand").name = "RightHand";
  write("a.fbx", file.binary());
  EXPECT_THAT(audit().messages("fbx.import"),
              testing::UnorderedElementsAre(HasSubstr("one name"), HasSubstr("the bind pose lacks RightToe")));
}

TEST_F(FbxKnight, ATakeFarLongerThanItsKeysHasTheWrongLength) {
  knight.animations[0].duration = 10;
  EXPECT_THAT(checked().only("fbx.import").message, HasSubstr("the wrong length"));
}

TEST_F(FbxKnight, ClipsAreHeldToTheirRig) {
  declare_rig();
  keep_only_the_walk();
  EXPECT_THAT(checked().of("skeleton.rig"), IsEmpty());
  Fbx file = fixtures::to_fbx(knight);
  file.settings["UnitScaleFactor"] = {1};
  file.object("Model", "LeftLeg").name = "Shin";
  write("a.fbx", file.binary());
  const Names messages = audit({"check", "a.fbx"}).messages("skeleton.rig");
  EXPECT_THAT(messages, Contains(HasSubstr("the file's unit went from")));
  EXPECT_THAT(messages, Contains(HasSubstr("it lacks LeftLeg")));
  EXPECT_THAT(messages, Contains(HasSubstr("a bone that the model lacks: Shin")));
  configure("[rules]\nskeleton.rig = { reference = 'model.fbx', ignore = ['Left*', 'Shin'] }");
  EXPECT_THAT(audit({"check", "a.fbx"}).messages("skeleton.rig"), testing::Each(testing::Not(HasSubstr("lacks"))));
}

}  // namespace
}  // namespace animaudit::test
