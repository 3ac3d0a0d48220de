#include <gmock/gmock.h>

#include <numbers>

#include "oracles/formats/rive/document.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/gesture/rig.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/takes.hpp"

// What `derive` makes of takes that are as untidy as real ones. Each expected value is what was acted.
namespace animaudit::test {
namespace {

using fixtures::Stance;
using gesture::Signal;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

double bump(int frame, int peak, int half_width) {
  return eased(1 - std::abs(frame - peak) / static_cast<double>(half_width));
}

Json four_waves() {
  return take_of(96, [](int frame) {
    const double up = eased((frame - 6) / 12.0) - eased((frame - 78) / 12.0);
    return Stance{.arm_left = -up * (115 + 25 * std::sin(2 * std::numbers::pi * (frame - 18) / 15))};
  });
}

class RealTake : public testing::Test, protected Project {
 protected:
  RealTake() { write_project_of_one_gesture(*this); }

  void film(const Json& take) const { write("video/g.json", take.dump()); }
  void set_take(const Json& settings) const { set_field(*this, defaults_file, "/takes/g", settings); }

  /// A channel of the export in each of its frames, as a change from the art as it is drawn.
  Signal played(const std::string& channel, const std::string& animal = "chick",
                const std::string& gesture = "g") const {
    derive_bundles(*this);
    const rive::Document wired(read(fmt::format("out/{0}/{0}_babel_tuned_wired.riv", animal)));
    const gesture::Rig rig(wired.scene.artboards.at(0), {{"root", "Root"},
                                                         {"head", "Head"},
                                                         {"mouth", "Mouth"},
                                                         {"arm_left", "ArmL"},
                                                         {"arm_right", "ArmR"},
                                                         {"forearm_left", "ForearmL"},
                                                         {"brows", "Eyes"}});
    const rive::Animation& animation = *find_named(rig.artboard.animations, gesture);
    const gesture::Played curve = rig.play(animation, channel).value_or(gesture::Played{{0}, {0}});
    gesture::Keys keys;
    for (std::size_t i = 0; i < curve.frames.size(); ++i) keys.push_back({curve.frames[i], curve.values[i]});
    Signal values;
    for (std::uint32_t frame = 0; frame <= animation.duration(); ++frame)
      values.push_back(gesture::value_at(keys, frame));
    return values;
  }

  static double lowest(const Signal& values) { return *std::min_element(values.begin(), values.end()); }
  static double highest(const Signal& values) { return *std::max_element(values.begin(), values.end()); }
  Names complaints() const { return audit({"check", "out"}).rules(); }
};

TEST_F(RealTake, WavesPlayAsWavesAndArmsInTurn) {
  film(four_waves());
  const Signal wave = played("arm_left.rotation");
  EXPECT_EQ(gesture::count_swings(wave, 30), 10U);
  EXPECT_NEAR(lowest(wave), -140, 3);
  EXPECT_LT(highest(wave), 3);
  EXPECT_EQ(wave.size(), 193U);
  film(take_of(90, [](int frame) {
    return Stance{.arm_left = -80 * bump(frame, 20, 12), .arm_right = 80 * bump(frame, 70, 12)};
  }));
  EXPECT_NEAR(played("arm_left.rotation").at(40), -80, 3);
  EXPECT_NEAR(played("arm_right.rotation").at(40), 0, 3);
  EXPECT_NEAR(played("arm_right.rotation").at(140), 80, 3);
  EXPECT_THAT(complaints(), IsEmpty());
  EXPECT_GT(audit({"check", "out/chick"}).number("/assets/0/metrics/fidelity"), 0.99);
}

TEST_F(RealTake, WrongFramesDoNotWindAnArmUpAndARealCircleDoes) {
  film(take_of(90, [](int frame) {
    return Stance{.arm_left = frame == 20 ? -125.0 : frame == 21 ? -245.0 : 0.0, .arm_right = 40 * bump(frame, 45, 40)};
  }));
  EXPECT_LT(gesture::peak_of(played("arm_left.rotation")), 1);
  EXPECT_THAT(complaints(), ElementsAre("landmarks.spike"));
  film(take_of(70, [](int frame) { return Stance{.arm_left = -360 * eased((frame - 5) / 50.0)}; }));
  EXPECT_NEAR(played("arm_left.rotation").back(), -360, 3);
}

TEST_F(RealTake, AWristThatPassesItsShoulderDoesNotSpinTheArm) {
  // The hand goes up just outside the shoulder, and comes down just inside it.
  Json take = take_of(130, [](int) { return Stance{}; });
  for (int frame = 0; frame < 130; ++frame) {
    const double up = bump(frame, 35, 28) + bump(frame, 95, 28);
    take["frames"][static_cast<std::size_t>(frame)][landmarks::left_wrist] = {1140 + (frame % 60 < 35 ? 30 : -30),
                                                                              520 + 554 * (1 - 1.8 * up), 0.9};
  }
  film(take);
  const Signal turns = played("arm_left.rotation");
  EXPECT_NEAR(lowest(turns), -190, 30) << "overhead, or a little toward the face";
  EXPECT_LT(std::abs(turns.back()), 10);
}

TEST_F(RealTake, AWaveFromTheElbowShowsOnBothKindsOfArm) {
  film(take_of(135, [](int frame) {
    const double up = eased((frame - 6) / 12.0) - eased((frame - 114) / 12.0);
    return Stance{.arm_left = -20 * up,
                  .elbow_left = -up * (150 + 35 * std::sin(2 * std::numbers::pi * (frame - 18) / 18))};
  }));
  EXPECT_GE(gesture::count_swings(played("arm_left.rotation"), 25), 9U);
  const Signal forearm = played("forearm_left.rotation", "fox");
  EXPECT_GE(gesture::count_swings(forearm, 25), 9U);
  EXPECT_THAT(complaints(), IsEmpty());
  EXPECT_LT(highest(forearm), 5);
}

TEST_F(RealTake, ABystanderAndSwappedForearmsAreNotPlayed) {
  Json take = lifting_take();
  Json bystander = take["frames"][0];
  for (Json& point : bystander) point = {point[0].get<double>() / 2 + 1800, point[1].get<double>() / 2, point[2]};
  for (std::size_t frame = 26; frame < 36; ++frame)
    for (const std::size_t left : {landmarks::left_elbow, landmarks::left_wrist})
      std::swap(take["frames"][frame][left], take["frames"][frame][left + 1]);
  for (Json& frame : take["frames"]) frame = Json::array({bystander, frame});
  take["frames"][0].erase(1);
  film(take);
  EXPECT_NEAR(played("arm_left.rotation").at(60), -60, 2);
  EXPECT_LT(gesture::peak_of(played("arm_right.rotation")), 1);
}

TEST_F(RealTake, ATrimDoesNotMoveRestAndSlipsAreNamed) {
  film(lifting_take());
  set_take({{"trim", {14, 39}}, {"leave_out", {"right_arm"}}});
  EXPECT_NEAR(played("arm_left.rotation").back(), -60, 1);
  set_field(*this, chick_manifest, "/group_map/left_forearm", "Eyes");
  EXPECT_THAT(audit({"check", "out/chick"}).messages("gesture.coverage"),
              ElementsAre(HasSubstr("'left_forearm'; did you mean 'forearm_left'?"),
                          HasSubstr("'right_arm', which is no role or channel; did you mean 'arm_right'?")));
}

TEST_F(RealTake, AFilmedArmThatTheManifestLacksIsNamed) {
  film(lifting_take());
  Json manifest = Json::parse(read(chick_manifest));
  manifest["group_map"].erase("arm_left");
  manifest["parts_metadata"].erase("arm_left");
  write(chick_manifest, manifest.dump());
  ASSERT_EQ(run({"derive", ".", "--out", "out"}).status, 0);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("gesture.coverage"),
              Contains("chick has no arm_left in its `group_map`, so what that arm does in g is lost"));
}

TEST_F(RealTake, RestIsFoundOrSet) {
  film(take_of(75, [](int frame) {
    return Stance{.arm_left = -85 * (1 - eased((frame - 15) / 15.0) + eased((frame - 45) / 15.0))};
  }));
  EXPECT_NEAR(played("arm_left.rotation").front(), -85, 2);
  EXPECT_THAT(audit().only("landmarks.rest").message, HasSubstr("the left arm lifted 95°"));
  set_take({{"rest", 0}});
  EXPECT_NEAR(highest(played("arm_left.rotation")), 85, 2);
  set_take({{"trim", {32, 74}}});
  const Signal trimmed = played("arm_left.rotation");
  EXPECT_EQ(trimmed.size(), 87U);
  EXPECT_NEAR(trimmed.front(), 0, 2);
  EXPECT_THAT(audit().rules(), IsEmpty());
  set_take({{"trim", {80, 90}}});
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err,
              HasSubstr("its trim begins at frame 80, and its last frame is 74"));
}

TEST_F(RealTake, ACalibrationFrameIsNeitherRestNorMotion) {
  Json mocap = fixtures::capture_joints([](double time) { return Stance{.arm_left = -50 * eased(2 * time)}; }, 40);
  mocap["segments"][0]["joints"][0] = fixtures::capture_joints(
      [](double) { return Stance{.arm_left = -80, .arm_right = 80, .x = 3000}; }, 6)["segments"][0]["joints"][5];
  write("mocap/g.json", mocap.dump());
  EXPECT_LT(gesture::peak_of(played("root.x")), 1);
  EXPECT_NEAR(lowest(played("arm_left.rotation")), -50, 1);
  // The rotation gives all of a straight arm's travel.
  EXPECT_LT(gesture::peak_of(played("arm_left.x")), 1);
}

TEST_F(RealTake, SidesFollowTheMirrorAndTheManifest) {
  Json flipped = lifting_take();
  for (Json& frame : flipped["frames"])
    for (Json& point : frame) point[0] = point[2] > 0 ? 1920 - point[0].get<double>() : 0;
  film(flipped);
  EXPECT_NEAR(played("arm_left.rotation").back(), -60, 1);
  EXPECT_THAT(complaints(), ElementsAre("landmarks.mirrored"));
  film(lifting_take());
  set_take({{"mirror", true}});
  EXPECT_NEAR(played("arm_right.rotation").back(), 60, 1);

  set_take(Json::object());
  write(chick_manifest, replaced_everywhere(replaced_everywhere(replaced_everywhere(read(chick_manifest), "_left", "_"),
                                                                "_right", "_left"),
                                            "arm_\"", "arm_right\""));
  derive_bundles(*this);
  EXPECT_THAT(audit().only("wire.pivot").message, HasSubstr("left arm is on the picture's left"));
  set_field(*this, chick_manifest, "/sides", "screen");
  EXPECT_NEAR(played("arm_left.rotation").back(), -60, 1);
  EXPECT_THAT(complaints(), IsEmpty());
}

TEST_F(RealTake, ArmsThatAreDrawnLiftedAreLoweredInEveryGesture) {
  film(lifting_take());
  set_field(*this, chick_manifest, "/parts_metadata/arm_left/rest_angle", 90);
  set_field(*this, chick_manifest, "/parts_metadata/arm_left/tip", {615, 520});
  EXPECT_NEAR(played("arm_left.rotation", "chick", "idle").front(), 0, 0.01);
  EXPECT_NEAR(played("arm_left.rotation").back(), 20, 1);
  EXPECT_THAT(complaints(), IsEmpty());
}

TEST_F(RealTake, ElbowsAndFacesPlayWhereTheArtHasThem) {
  film(take_of(
      40,
      [](int frame) {
        const double share = eased((frame - 5) / 20.0);
        return Stance{.arm_left = -40 * share,
                      .elbow_left = -60 * share,
                      .turn = 0.5 * share,
                      .nod = 0.4 * share,
                      .brows = -0.1 * share,
                      .mouth = 0.3 * share};
      },
      "wholebody133"));
  set_field(*this, chick_manifest, "/group_map/brows", "Eyes");
  EXPECT_NEAR(played("arm_left.rotation", "fox").back(), -40, 1);
  EXPECT_NEAR(played("forearm_left.rotation", "fox").back(), -60, 1);
  EXPECT_NEAR(played("arm_left.rotation").back(), -70, 1);
  // An eye distance plays as 0.22 of the animal's arm, which is 110 px, and as 0.55 of it for the brows.
  EXPECT_NEAR(played("head.x").back(), 12.1, 0.3);
  EXPECT_NEAR(played("head.y").back(), 9.7, 0.3);
  EXPECT_NEAR(played("brows.y").back(), -6.05, 0.3);
  EXPECT_NEAR(played("mouth.open").back(), 60, 2);
  EXPECT_THAT(complaints(), IsEmpty());
  set_take({{"leave_out", {"head", "mouth.*"}}});
  EXPECT_EQ(gesture::peak_of(played("head.x")) + gesture::peak_of(played("mouth.open")), 0);
  EXPECT_THAT(complaints(), IsEmpty());
}

TEST_F(RealTake, IdleLoopsWhereverItsTakeEnds) {
  film(four_waves());
  write("video/idle.json", lifting_take().dump());
  const Signal idle = played("arm_left.rotation", "chick", "idle");
  EXPECT_NEAR(idle.front(), idle.back(), 0.01);
  EXPECT_NEAR(lowest(idle), -60, 2);
  for (std::size_t frame = 1; frame < idle.size(); ++frame) EXPECT_LT(std::abs(idle[frame] - idle[frame - 1]), 3);
  EXPECT_TRUE(audit({"check", "out"}).passed.contains("wire.idle-loop"));
}

TEST_F(RealTake, AWaveWhoseHeadDriftsIsNotBentIntoALoop) {
  film(take_of(60, [](int frame) {
    return Stance{.arm_left = -60 + 60 * std::cos(2 * std::numbers::pi * std::max(0, frame - 5) / 18),
                  .head = 0.8 * std::max(0, frame - 5)};
  }));
  EXPECT_NEAR(played("head.rotation").back(), 43, 2);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
}

TEST_F(RealTake, OneLiftInPlaceOfFourWavesIsAnotherMotion) {
  film(four_waves());
  derive_bundles(*this, "v1");
  // With no keys, the track is wired as its pattern.
  io::Files project;
  for (const std::string& name : files_under(".")) project[name] = read(name);
  for (const auto& [name, bytes] : fixtures::derived_bundle(project, "chick", "v2", [](gesture::Tuning& tuning) {
         for (auto& [channel, spec] : tuning.specs["g"]) spec.keys.clear();
       }))
    write(name, bytes);
  EXPECT_THAT(audit({"check", "v2"}).only("wire.fidelity").message,
              HasSubstr("plays 2 swings where its source has 10"));
  const Audit changes = audit({"diff", "v1/chick", "v2/chick"});
  EXPECT_THAT(changes.messages("wire.fidelity"),
              ElementsAre(HasSubstr("the fidelity of chick g fell from 1.00 to 0.")));
  EXPECT_THAT(changes.messages("golden.pose"),
              Contains("chick g arm_left.rotation now plays a pattern in place of its curve"));
}

TEST_F(RealTake, AGoldenSeesACurveChangeUnderTheSameMagnitude) {
  film(four_waves());
  derive_bundles(*this);
  bless();
  set_field(*this, defaults_file, "/rdp_epsilon", 0.6);
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick/motion_curves.json"}).messages("golden.pose"),
              Contains(HasSubstr("chick g arm_left.rotation has a track that changed by")));
}

TEST_F(RealTake, ATakeIsFoundByItsToolsNameAndTheRestAreNamed) {
  write("video/results_g.json", as_mmpose(lifting_take()).dump());
  write("video/g.mp4", "video");
  write("video/idle.pkl", "pickle");
  write("video/hello.csv", as_long_csv(lifting_take("mediapipe33")));
  EXPECT_NEAR(played("arm_left.rotation").back(), -60, 1);
  const std::vector<Found> unused = audit().of("gesture.unused-source");
  ASSERT_EQ(unused.size(), 3U) << "each is listed once, for the two animals";
  EXPECT_EQ(unused[0].message, "video/idle.pkl is not used for idle: it is of no kind that is read there");
  EXPECT_EQ(unused[0].severity + unused[1].severity + unused[2].severity, "warningnotenote");
  set_take({{"file", "hello.csv"}});
  EXPECT_EQ(played("arm_left.rotation").size(), 97U);
}

TEST_F(RealTake, BabelLabelsGoByPath) {
  constexpr std::size_t values_per_pose = 156;
  constexpr std::size_t left_shoulder_roll = 16 * 3 + 2;
  std::vector<double> poses(120 * values_per_pose);
  for (int frame = 0; frame < 120; ++frame)
    poses[static_cast<std::size_t>(frame) * values_per_pose + left_shoulder_roll] =
        -1.4 + bump(frame, 30, 20) / 2 + bump(frame, 90, 20);
  const std::string clip = npy::write_npz({npy::Array::of("poses", {120, values_per_pose}, poses),
                                           npy::Array::of("trans", {120, 3}, std::vector<double>(360)),
                                           npy::Array::of("mocap_framerate", {}, {30})});
  const auto sequence = [](const char* subject, double start) {
    const Json label{{"raw_label", "g"}, {"start_t", start}, {"end_t", start + 2}};
    return Json{{"feat_p", fmt::format("BMLrub/BioMotionLab/{}/wave_poses.npz", subject)},
                {"frame_ann", {{"labels", Json::array({label})}}}};
  };
  write("mocap/babel.json", Json{{"1", sequence("rub001", 0)}, {"2", sequence("rub002", 2)}}.dump());
  write("mocap/wave_poses.npz", clip);
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err, HasSubstr("move it to mocap/BMLrub/BioMotionLab/rub00"));
  write("mocap/BioMotionLab/rub001/wave_poses.npz", clip);
  EXPECT_NEAR(gesture::peak_of(played("arm_left.rotation")), 28.6, 1.5);
}

}  // namespace
}  // namespace animaudit::test
