#include <gmock/gmock.h>

#include "tests/support/gesture_scene.hpp"
#include "tests/support/official_runtime.hpp"

namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Gesture : public testing::Test, protected Project {
 protected:
  Gesture() { write_inputs(*this); }

  double derived(const std::string& gesture, const std::string& channel) const {
    derive_bundles(*this);
    return field(*this, "out/chick/gesture_schema_v3.json", "/gestures/" + gesture + "/" + channel + "/magnitude");
  }
};

fixtures::Stance raised_arm(double time) {
  return {
      .arm_left = time > 0.2 ? -100.0 : -500 * time, .body = time > 0.2 ? 5 : 25 * time, .y = time > 0.2 ? 56.3 : 0};
}

TEST(Checkout, EachBrokenBundleFailsItsRule) {
  for (const auto& [folder, rule] : {std::pair("shrug", "gesture.video-floor"),
                                     {"twitch", "gesture.fps-scaling"},
                                     {"overshoot", "wire.pose-limits"},
                                     {"renamed-input", "wire.inputs"}}) {
    const Audit found = Project().audit({"check", in_checkout(std::string("fixtures/broken/") + folder)});
    EXPECT_EQ(found.status, 1) << folder;
    EXPECT_THAT(found.rules(), Contains(rule)) << folder;
  }
}

TEST(Checkout, TheGestureFilesFitTheirSchemas) {
  for (const auto& [schema, file] : {std::pair("manifest", "characters/fox/manifest.json"),
                                     {"defaults", defaults_file},
                                     {"disambiguation", "config/gesture_disambiguation.json"},
                                     {"video", "video/thinking.json"},
                                     {"mocap", "mocap/idle.json"},
                                     {"mocap", "mocap/helping.json"},
                                     {"schema", "out/fox/gesture_schema_v3.json"},
                                     {"curves", "out/fox/motion_curves.json"},
                                     {"specs", "out/fox/auto_gesture_specs.json"},
                                     {"metadata", "out/fox/bundle_metadata.json"}}) {
    const auto validate = [&, name = schema](const std::string& instance) {
      return run_process({"/usr/bin/python3", "-m", "jsonschema", "-i", instance,
                          in_checkout(std::string("schemas/gesture/") + name + ".json")},
                         in_checkout("fixtures/demo/gestures"));
    };
    EXPECT_EQ(validate(file).status, 0) << validate(file).err;
    EXPECT_EQ(validate(in_checkout("package.json")).status, 1) << schema;
  }
}

TEST(OfficialRuntime, PlaysEachGestureAndVisemeOfEachAnimal) {
  const Names gestures{"walk_in",     "waiting",     "helping",        "ask_child",
                       "celebrating", "encouraging", "look_at_letter", "thinking"};
  Job job{.steps = {{.seconds = 0.2}}, .nodes = {"ArmL"}, .frames = {0}};
  std::vector<Names> due{{"idle", "blink", "viseme_rest"}};
  for (const std::string& gesture : gestures) {
    job.steps.insert(job.steps.end(), {{gesture, 1, 0.2}, {gesture, 0, 0.2}});
    due.insert(due.end(), {{gesture}, {"idle"}});
  }
  for (const char* viseme : {"f", "m", "o", "e", "a", "rest"}) {
    job.steps.push_back({"viseme", static_cast<double>(22 - due.size()), 0.1});
    due.push_back({std::string("viseme_") + viseme});
  }
  for (const auto& [animal, shoulder] : {std::pair("chick", 505), {"fox", 488}, {"elephant", 560}}) {
    job.bytes = read_bytes(
        in_checkout(std::string("fixtures/demo/gestures/out/") + animal + "/" + animal + "_babel_tuned_wired.riv"));
    const Played played = play_officially({job}).at(0);
    EXPECT_EQ(played.changes, due) << animal;
    EXPECT_NEAR(played.worlds.at(4), shoulder, 0.01) << animal;
    Job bound = job;
    bound.driver = "inputs beside a view model";
    EXPECT_EQ(play_officially({bound}).at(0).changes, due) << animal;
    bound.driver = "view model";
    EXPECT_EQ(play_officially({bound}).at(0).changes, due) << animal;
  }
}

TEST_F(Gesture, DeriveGivesTheSameBytesAndLeavesTheArtAlone) {
  const std::string art = read("characters/chick/chick.riv");
  derive_bundles(*this, "one");
  derive_bundles(*this, "two");
  EXPECT_EQ(files_under("one").size(), 6U);
  for (const std::string& name : files_under("one")) EXPECT_EQ(read("one/" + name), read("two/" + name)) << name;
  EXPECT_EQ(read("characters/chick/chick.riv"), art);
  EXPECT_THAT(audit({"check", "one"}).rules(), IsEmpty());

  write("characters/chick/starter_copy.riv", art);
  set_field(*this, chick_manifest, "/art", "starter_copy.riv");
  EXPECT_THAT(refusal({"derive", ".", "--out", "characters"}), HasSubstr("is an input"));
}

TEST_F(Gesture, OneBadAnimalDoesNotStopTheOthers) {
  write("characters/duck/manifest.json",
        replaced(replaced(replaced(read(chick_manifest), "chick", "duck"), "chick.riv", "../chick/chick.riv"), "ArmL",
                 "Arm L"));
  const Finished done = run({"derive", ".", "--out", "out"});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.err,
              HasSubstr("the role arm_left is mapped to 'Arm L', which the artboard lacks; did you mean 'ArmL'?"));
  EXPECT_TRUE(has(wired_chick));
  EXPECT_FALSE(has("out/duck"));
}

TEST_F(Gesture, EachLayoutGivesWhatWasActed) {
  for (const char* layout : {"coco17", "wholebody133", "mediapipe33"}) {
    write("video/thinking.json", fixtures::film(raised_arm, 40, layout).dump());
    EXPECT_NEAR(derived("thinking", "arm_left.rotation"), 100, 0.01) << layout;
    EXPECT_NEAR(derived("thinking", "root.y"), 11, 0.01) << layout;
  }
}

TEST_F(Gesture, LostPointsAndBystandersAreNoEvidence) {
  Json video = fixtures::film(raised_arm, 40);
  Json bystander = video["frames"][0];
  for (Json& point : bystander) point = {point[0].get<double>() / 2 + 1500, point[1].get<double>() / 2, point[2]};
  for (std::size_t frame = 20; frame < 30; ++frame) video["frames"][frame][9] = {0, 0, 0.29};
  for (Json& frame : video["frames"]) frame = Json::array({bystander, frame});
  video["frames"][31] = Json::array();
  video["frames"][32] = bystander;
  write("video/thinking.json", video.dump());
  EXPECT_NEAR(derived("thinking", "arm_left.rotation"), 100, 0.01);
  EXPECT_NEAR(derived("thinking", "root.y"), 11, 0.01);
}

TEST_F(Gesture, JointsAreSeenFromTheFrontWhicheverWayTheyLie) {
  Json mocap = fixtures::capture_joints(raised_arm, 40);
  for (Json& frame : mocap["segments"][0]["joints"])
    for (Json& joint : frame) joint = {joint[2], joint[0], joint[1]};
  write("mocap/helping.json", mocap.dump());
  EXPECT_NEAR(derived("helping", "arm_left.rotation"), 100, 0.05);
  EXPECT_NEAR(derived("helping", "body.rotation"), 5, 0.05);
  EXPECT_EQ(field(*this, "out/chick/auto_gesture_specs.json", "/gestures/helping/0/direction"), -1);
}

TEST_F(Gesture, BvhServesAsMoCap) {
  motion::Motion clip = fixtures::walk(60);
  fixtures::freeze(clip, {0, 59});
  fixtures::shift(clip, {30, 59}, {10, 0, 0}, {});
  write("mocap/walk_in.bvh", clip);
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err, HasSubstr("keep one"));
  remove("mocap/walk_in.json");
  EXPECT_GT(derived("walk_in", "root.x"), 5);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
}

TEST_F(Gesture, AFindingNamesBothFigures) {
  derive_bundles(*this);
  set_field(*this, "out/chick/gesture_schema_v3.json", "/gestures/celebrating/root.y/magnitude", 14);
  EXPECT_EQ(audit().only("gesture.video-floor").message, "celebrating root.y is 14 px; the video measured 23.4 px");
}

TEST_F(Gesture, ABundleFromBeforeWiringSkipsTheWireRules) {
  derive_bundles(*this);
  set_field(*this, "out/chick/bundle_metadata.json", "/wired", nullptr);
  remove(wired_chick);
  const Audit found = audit({"check", "out/chick/motion_curves.json"});
  EXPECT_THAT(found.paths(), ElementsAre("out/chick"));
  EXPECT_TRUE(found.passed.contains("gesture.video-floor"));
  EXPECT_THAT(found.each("/assets/0/skipped", "/reason"), Contains("the bundle has not been wired yet").Times(15));
}

TEST_F(Gesture, AMissingInputOrKeyIsAnError) {
  derive_bundles(*this);
  set_field(*this, "out/chick/bundle_metadata.json", "/inputs/video", "../../films");
  set_field(*this, chick_manifest, "/arm_length", nullptr);
  remove("out/chick/gesture_schema_v3.json");
  EXPECT_THAT(audit({"check", "out", "--select", "wire.pivot"}).messages("gesture.syntax"),
              ElementsAre(HasSubstr("v3.json: the file does not exist"), HasSubstr("/arm_length is missing"),
                          "films: the folder does not exist"));
}

TEST_F(Gesture, AnotherPipelinesLayoutIsReadByPointer) {
  derive_bundles(*this);
  Json moves = Json::array();
  const Json ours = Json::parse(read("out/chick/gesture_schema_v3.json"));
  for (const auto& gesture : ours["gestures"].items()) {
    moves.push_back({{"id", gesture.key()}});
    for (const auto& channel : gesture.value().items())
      moves.back()["parts"][gesture::role_of(channel.key())][gesture::prop_of(channel.key())] = {
          0, channel.value()["magnitude"]};
  }
  write("out/chick/moves.json", Json{{"gestures", moves}}.dump());
  remove("out/chick/gesture_schema_v3.json");
  set_field(*this, "out/chick/bundle_metadata.json", "/inputs", nullptr);
  write(chick_manifest, replaced(read(chick_manifest), "\"arm_length\": 110", R"("size": {"wing/px": 110})"));
  configure(R"([gesture]
files.schema = "moves.json"
[gesture.inputs]
manifest = "characters/{name}/manifest.json"
defaults = "config/animation_defaults.json"
disambiguation = "config/gesture_disambiguation.json"
video = "video"
mocap = "mocap"
wired = "out/{name}/{name}_babel_tuned_wired.riv"
[gesture.layout]
manifest."/arm_length" = "/size/wing~1px"
schema."/gestures/{gesture}/{role}.{prop}/magnitude" = "/gestures/{gesture=id}/parts/{role}/{prop}/1")");
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_TRUE(audit().passed.contains("wire.magnitude"));
  set_field(*this, "out/chick/moves.json", "/gestures/1/parts/root/y/1", 9);
  EXPECT_THAT(audit().only("gesture.video-floor").message, HasSubstr("celebrating root.y is 9 px"));
  const std::string moves_then = read("out/chick/moves.json");
  for (const char* file : {"moves.json", "auto_gesture_specs.json", "motion_curves.json"})
    write(std::string("old/") + file, read(std::string("out/chick/") + file));
  set_field(*this, "out/chick/moves.json", "/mirrored", true);
  EXPECT_EQ(audit({"diff", "old", "out/chick", "--select", "golden.structure"}).only("golden.structure").message,
            "the schema: mirrored is now true");
  write("out/chick/moves.json", moves_then);
  for (const char* file : {"moves.json", "auto_gesture_specs.json", "motion_curves.json"})
    remove(std::string("old/") + file);
  remove("out/chick/bundle_metadata.json");
  EXPECT_THAT(audit().of("gesture.syntax"), IsEmpty());
  set_field(*this, chick_manifest, "/size", nullptr);
  EXPECT_THAT(audit().only("gesture.syntax").message, HasSubstr("it is read from /size/wing~1px"));
}

TEST_F(Gesture, PoseLimitsWorkOnALoneFile) {
  derive_bundles(*this);
  configure(
      "[rules.wire.pose-limits]\nlimits = { head.rotation = [-13, 13], tail.x = [0, 1] }\ngroup_map = { head = 'Head' "
      "}");
  EXPECT_THAT(audit({"check", wired_chick}).messages("wire.pose-limits"),
              ElementsAre(HasSubstr("no node 'tail'"), HasSubstr("thinking head.rotation plays -14°")));
}

TEST_F(Gesture, AMisspeltLimitAndAnAnimalWithoutABundleAreNotSilent) {
  derive_bundles(*this);
  set_field(*this, defaults_file, "/pose_limits/haed.rotation", {-1, 1});
  write("characters/hen/manifest.json", read(chick_manifest));
  EXPECT_THAT(audit().messages("gesture.coverage"),
              ElementsAre(HasSubstr("has no bundle"), HasSubstr("did you mean 'head'")));
  EXPECT_THAT(audit({"check", "characters"}).messages("gesture.coverage"), testing::IsEmpty());
}

TEST_F(Gesture, AVideoThatNeverShowsTheWristsFailsARelease) {
  Json video = Json::parse(read("video/celebrating.json"));
  for (Json& frame : video.at("frames"))
    for (const std::size_t wrist : {9U, 10U}) frame.at(wrist).at(2) = 0.01;
  write("video/celebrating.json", video.dump());
  derive_bundles(*this);
  const Found found = audit({"check", "--profile", "release"}).only("gesture.coverage");
  EXPECT_THAT(found.message, HasSubstr("never shows the landmarks of arm_left.rotation and arm_right.rotation"));
  EXPECT_EQ(found.severity, "error");
}

TEST_F(Gesture, ADiffRanksChannelsAndNeedsNoInputs) {
  derive_bundles(*this, "v1");
  bless();
  write("video/ask_child.json", R"({"magnitudes": {"arm_right.rotation": 30, "head.rotation": 15}})");
  derive_bundles(*this, "v1");
  const Names changes{"chick ask_child arm_right.rotation went from 62° to 30°",
                      "chick ask_child head.rotation went from 12° to 15°"};
  EXPECT_THAT(audit({"check", "v1/chick/gesture_schema_v3.json"}).messages("golden.pose"),
              testing::IsSupersetOf(changes));
  write_inputs(*this);
  derive_bundles(*this, "v0");
  remove(defaults_file);
  const Audit found = audit({"diff", "v0/chick/gesture_schema_v3.json", "v1/chick/gesture_schema_v3.json"});
  EXPECT_EQ(found.findings.front().message, changes.front());
  EXPECT_EQ(found.findings.back().message, changes.back());
  for (const char* name : {"gesture_schema_v3.json", "auto_gesture_specs.json"})
    remove(std::string("v1/chick/") + name);
  EXPECT_EQ(audit({"check", "v1"}).only("golden.missing").path, "v1/chick");
}

}  // namespace
}  // namespace animaudit::test
