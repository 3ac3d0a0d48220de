#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/greeting.hpp"
#include "fixtures/humanoid.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using fixtures::Greeting;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Traces : public testing::Test, protected Project {
 protected:
  Audit corrective(const std::string& off, const std::string& on, const std::string& profile = "default") const {
    return audit({"diff", "--contract", "corrective", off, on, "--profile", profile});
  }
  Names blend_faults() const { return audit({"check", "--select", "trace,blend"}).rules(); }
  /// The wave, with the left arm lowered by so many degrees more.
  static motion::Motion arm_in(double degrees) {
    motion::Motion clip = fixtures::wave();
    const std::size_t left_arm = fixtures::joint_named(clip, "LeftArm");
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
      clip.set_rotation(left_arm, frame, motion::about_axis(2, -78 - degrees));
    return clip;
  }
};

TEST_F(Traces, AFadeIsHeldToItsEasingAndItsShareOfTheClip) {
  const auto judged = [&](const animaudit_trace::Fade& fade) {
    Greeting game;
    game.header.shaped_fades["Wave"] = fade;
    write("a.trace.jsonl", game.text());
    return audit().messages("blend.fade");
  };
  EXPECT_THAT(judged({0.4, "smoothstep"}), IsEmpty());
  EXPECT_THAT(judged({0.4, "linear"}), ElementsAre(HasSubstr("off its authored easing, linear")));
  EXPECT_THAT(judged({.seconds = 2, .share = 0.2}), IsEmpty());
  EXPECT_THAT(judged({.seconds = 2, .share = 0.3}), ElementsAre("Wave fades in over 0.4 s, and is authored at 0.6 s"));
  EXPECT_THAT(judged({.seconds = 0.4, .is_inertialised = true}),
              ElementsAre(HasSubstr("is cross-faded over 24 frames")));
  judged({0.4, "bouncy"});
  EXPECT_THAT(audit().only("trace.syntax").message, HasSubstr("smoothstep"));
}

TEST_F(Traces, AnInertialisedClipTakesOverAtOnceWithoutAJump) {
  Greeting game;
  game.header.shaped_fades["Wave"] = {.seconds = 0.4, .is_inertialised = true};
  for (std::size_t frame = 51; frame < game.frames.size(); ++frame) {
    game.frames[frame].layers[0].weight = 0;
    game.frames[frame].layers[1].weight = 1;
  }
  write("a.trace.jsonl", game.text());
  EXPECT_THAT(blend_faults(), IsEmpty());
  write("a.trace.jsonl",
        game.push([](double frame) { return animaudit_trace::Point{0, 0, frame > 50 ? 0.1 : 0}; }).text());
  EXPECT_THAT(audit().only("blend.fade").message, HasSubstr("where Wave takes over"));
}

TEST_F(Traces, ACacheOfAnotherActorIsStale) {
  Greeting game;
  game.header.actor = "hero";
  game.frames[9].layers.push_back({.name = "avoid",
                                   .kind = "corrective",
                                   .cache = {{"actor", "guard"}, {"rig", "r"}, {"body", "b"}, {"clip", "Walk"}}});
  write("a.trace.jsonl", game.text());
  EXPECT_EQ(audit().only("corrective.stale-cache").message,
            "avoid was computed for the actor 'guard', and this is 'hero'");
}

TEST_F(Traces, ACrossFadeInThreeJsPassesAndRootMotionAppliedTwiceFails) {
  const auto record = [&](const char* fault) {
    const Finished done = run_process({"node", in_checkout("tests/runtime/cross-fade.js"),
                                       in_checkout("fixtures/demo/characters/mannequin.glb"), fault},
                                      root());
    ASSERT_EQ(done.status, 0) << done.err;
    write("three.trace.jsonl", done.out);
  };
  record("none");
  EXPECT_THAT(blend_faults(), IsEmpty());
  EXPECT_THAT(audit().passed, testing::IsSupersetOf({"blend.fade", "blend.pop", "blend.weights"}));
  record("twice");
  EXPECT_THAT(blend_faults(), ElementsAre("blend.double-displacement"));
}

TEST_F(Traces, ACrossFadeInGodotPassesAndRootMotionAppliedTwiceFails) {
  write("project.godot", "config_version=4\n");
  write("animaudit_trace.gd", read_bytes(in_checkout("recorders/godot/animaudit_trace.gd")));
  write("cross_fade.gd", read_bytes(in_checkout("tests/runtime/cross_fade.gd")));
  const auto record = [&](const char* fault) {
    const Finished done = run_process({"env", "HOME=" + root(), "godot3-server", "-s", "cross_fade.gd", fault}, root());
    ASSERT_TRUE(has("godot.trace.jsonl")) << done.out << done.err;
  };
  record("none");
  EXPECT_THAT(blend_faults(), IsEmpty());
  EXPECT_THAT(audit().passed, testing::IsSupersetOf({"blend.fade", "blend.pop", "blend.weights"}));
  record("twice");
  EXPECT_THAT(blend_faults(), ElementsAre("blend.double-displacement"));
}

TEST_F(Traces, TheManualsExampleCompilesWithTheHeaderAlone) {
  const std::string manual = read_bytes(in_checkout("docs/traces.md"));
  const std::size_t start = manual.find("```cpp\n") + 7;
  write("game.cpp", "#include <animaudit/trace.hpp>\n#include <fstream>\nint main() {\n" +
                        manual.substr(start, manual.find("```", start) - start) + "}\n");
  const Finished built = run_process(
      {"g++", "-std=c++14", "-Wall", "-Wextra", "-Werror", "-I", in_checkout("recorders"), "game.cpp"}, root());
  ASSERT_EQ(built.status, 0) << built.err;
  run_process({"./a.out"}, root());
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_EQ(audit().at("/assets/0/metrics/frames"), "120");
}

TEST_F(Traces, InspectTellsAnInterruptionFromATransition) {
  Greeting game;
  for (std::size_t frame = 60; frame < 120; ++frame) game.frames[frame].state = "walk";
  write("a.trace.jsonl", game.text());
  const Answer answer = ask({"inspect", "a.trace.jsonl", "--json"});
  EXPECT_THAT(answer.each("/transitions", "/name"), ElementsAre("walk -> wave"));
  EXPECT_THAT(answer.each("/interruptions", "/name"), ElementsAre("wave -> walk"));
  EXPECT_EQ(answer.at("/states/1/owners"), R"({"root-motion":10})");
}

TEST_F(Traces, EachPolicyNamesItsOwnerAndAMissingFieldItsLine) {
  Greeting game;
  for (const auto& [policy, first] : {std::pair("procedural-loco", 50), {"root-motion", 0}}) {
    game.header.policy = policy;
    write("a.trace.jsonl", game.text());
    EXPECT_EQ(audit().only("blend.displacement-owner").first_frame, first);
  }
  write("a.trace.jsonl", replaced(game.text(), R"("state":"wave",)", ""));
  EXPECT_EQ(audit().only("trace.record").line, 52);
}

TEST_F(Traces, AFadeThatStallsFailsAndOneThatTheRecordingCutsShortDoesNot) {
  Greeting game;
  for (std::size_t frame = 65; frame < 120; ++frame) game.frames[frame].layers = game.frames[64].layers;
  write("a.trace.jsonl", game.text());
  EXPECT_THAT(audit().only("blend.fade").message, HasSubstr("has not faded in"));
  game.frames.resize(70);
  write("a.trace.jsonl", game.text());
  EXPECT_THAT(blend_faults(), IsEmpty());
}

TEST_F(Traces, ALayerCannotPassByChangingTheHeader) {
  write("off.trace.jsonl", Greeting().text());
  Greeting worse = Greeting().correct(-0.2);
  worse.header.capsules[0].radius = 0.001;
  worse.header.overlap_tolerance = 1;
  write("on.trace.jsonl", worse.text());
  EXPECT_THAT(corrective("off.trace.jsonl", "on.trace.jsonl").rules(),
              ElementsAre("corrective.overlap", "corrective.penetration"));
}

TEST_F(Traces, AGoldenKeepsJitterPenetrationAndGameplay) {
  write("a.trace.jsonl", Greeting().correct().text());
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
  Greeting worse =
      Greeting().push([](double frame) { return animaudit_trace::Point{0, 0, std::fmod(frame, 2) / 1000}; });
  worse.frames[90].hits = {"greet"};
  write("a.trace.jsonl", worse.text());
  EXPECT_THAT(audit().messages("golden.metric"),
              testing::IsSupersetOf({HasSubstr("reversals got worse"), HasSubstr("penetration got worse")}));
  EXPECT_THAT(audit().messages("golden.pose"), Contains(HasSubstr("hits first differs at frame 90")));
}

TEST_F(Traces, AnyTwoMotionsTakeCapsulesFromTheConfiguration) {
  write("off.bvh", arm_in(15));
  write("on.bvh", arm_in(22));
  EXPECT_THAT(corrective("off.bvh", "on.bvh").rules(), IsEmpty());
  EXPECT_THAT(corrective("off.bvh", "on.bvh", "release").rules(), ElementsAre("corrective.penetration"));
  configure(
      "[golden]\n[rules.corrective.capsules]\ntorso = { from = 'Hips', to = 'Neck', radius = 13 }\narm = { from = "
      "'LeftForeArm', to = 'LeftHand', radius = 4 }");
  const Audit found = corrective("off.bvh", "on.bvh");
  const double tilt = 3 * motion::radians_per_degree;
  EXPECT_EQ(found.only("corrective.penetration").subject, "torso and arm");
  EXPECT_NEAR(found.number("/assets/0/metrics/penetration_off"), 17 - (18 - 48 * std::tan(tilt)) * std::cos(tilt),
              0.001);
  bless();
  write("off.bvh", arm_in(22));
  EXPECT_THAT(audit().messages("golden.metric"), Contains(HasSubstr("penetration got worse")));
}

TEST_F(Traces, ASkinnedMeshServesInPlaceOfCapsules) {
  write("body.glb", fixtures::to_gltf(fixtures::mannequin()).glb());
  write("off.bvh", arm_in(0));
  write("on.bvh", arm_in(25));
  configure("[rules.corrective]\nmesh = 'body.glb'");
  EXPECT_THAT(corrective("off.bvh", "on.bvh").only("corrective.penetration").message, HasSubstr("% of the triangles"));
  EXPECT_THAT(corrective("on.bvh", "off.bvh", "release").rules(), IsEmpty());
}

TEST_F(Traces, KillingTheMotionIsNoCureAndACalmedJointPaysForNoOther) {
  motion::Motion noisy = fixtures::wave();
  fixtures::buzz(noisy, "RightArm", noisy.all_frames(), 2);
  write("off.bvh", noisy);
  motion::Motion other = fixtures::wave();
  fixtures::buzz(other, "LeftLeg", {10, 20}, 1);
  write("on.bvh", other);
  const Audit found = corrective("off.bvh", "on.bvh");
  EXPECT_LT(found.number("/assets/0/metrics/reversals_on"), found.number("/assets/0/metrics/reversals_off"));
  EXPECT_THAT(found.messages("corrective.jitter"), Contains(HasSubstr("adds jitter to LeftFoot")));
  fixtures::freeze(noisy, noisy.all_frames());
  write("on.bvh", noisy);
  EXPECT_THAT(corrective("off.bvh", "on.bvh").messages("corrective.jitter"), Contains(HasSubstr("loses 100")));
  configure("[rules.corrective.jitter]\nmetric = 'jerk'");
  EXPECT_THAT(corrective("on.bvh", "off.bvh").messages("corrective.jitter"), Contains(HasSubstr("S/s³")));
}

TEST_F(Traces, APairThatHoldsNothingToCompareFails) {
  Greeting game;
  write("on.trace.jsonl", game.text());
  for (animaudit_trace::Frame& frame : game.frames) frame.pose.clear();
  write("off.trace.jsonl", game.text());
  configure("[[pair]]\ncontract = 'corrective'\nold = 'off.*'\nnew = 'on.*'");
  EXPECT_THAT(audit().rules(), ElementsAre("config.pair"));
}

}  // namespace
}  // namespace animaudit::test
