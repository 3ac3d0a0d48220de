#include <gmock/gmock.h>

#include <numbers>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/staging.hpp"
#include "oracles/gesture/starter.hpp"
#include "oracles/io/image_size.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/takes.hpp"

// Whether a character shows what the performer did, and still looks as its artist made it.
namespace animaudit::test {
namespace {

using fixtures::Stance;
using rive::Key;
using rive::Type;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* chick_art = "characters/chick/chick.riv";

class Performer : public testing::Test, protected Project {
 protected:
  Performer() { write_project_of_one_gesture(*this); }

  void film(const Json& take) const { write("video/g.json", take.dump()); }

  struct Shown {
    gesture::Figure figure;
    bool is_left_hand_covered;
  };

  /// At the end of the gesture.
  Shown shown(const std::string& animal) const {
    derive_bundles(*this);
    io::Faults faults;
    const gesture::Manifest manifest =
        gesture::read_manifest(io::JsonFile("", read("characters/" + animal + "/manifest.json")).root(), faults);
    const rive::Document wired(read(fmt::format("out/{0}/{0}_babel_tuned_wired.riv", animal)));
    const gesture::Rig rig(wired.scene.artboards.at(0), manifest);
    const rive::Animation& animation = *find_named(rig.artboard.animations, "g");
    const rive::Pose pose(rig.artboard, animation, animation.duration());
    const gesture::Puppet puppet(rig, manifest);
    const gesture::Figure figure = puppet.in(pose);
    return {figure, gesture::Cover(rig, landmarks::left, puppet.as_shown()).hides_arm(pose, figure)};
  }

  double magnitude(const std::string& channel) const {
    derive_bundles(*this);
    return field(*this, "out/chick/gesture_schema_v3.json", "/gestures/g/" + channel + "/magnitude");
  }

  /// Gives the chick a machine that hides one of its shapes, and has an input with the gesture's name.
  void hide_a_shape_by_machine() const {
    const std::size_t shape = rive::drawables_moved_by(rive::Document(read(chick_art)).scene.artboards.at(0), 0).at(9);
    change_riv(*this, chick_art, [&](rive::File& file) {
      file.objects.insert(file.objects.end(),
                          {{Type::LinearAnimation, {{Key::Animation_name, "plain"}}},
                           {Type::KeyedObject, {{Key::KeyedObject_objectId, shape}}},
                           {Type::KeyedProperty,
                            {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::WorldTransformComponent_opacity)}}},
                           {Type::KeyFrameDouble, {{Key::KeyFrameDouble_value, 0}}},
                           {Type::StateMachine, {{Key::Animation_name, "Looks"}}},
                           {Type::StateMachineBool, {{Key::StateMachineComponent_name, "hat"}}},
                           {Type::StateMachineBool, {{Key::StateMachineComponent_name, "g"}}},
                           {Type::StateMachineLayer, {{Key::StateMachineComponent_name, "outfit"}}},
                           {Type::AnyState},
                           {Type::ExitState},
                           {Type::EntryState},
                           {Type::StateTransition, {{Key::StateTransition_stateToId, 3}}},
                           {Type::AnimationState, {{Key::AnimationState_animationId, 0}}}});
    });
  }
};

/// The elbows stay down, and the wrists go to those places from the middle of the shoulders.
Json reaching(motion::Vec3 left, std::optional<motion::Vec3> right = std::nullopt) {
  const landmarks::Pose rest = fixtures::pose_in({});
  Json take = take_of(50, [](int) { return Stance{}; });
  for (int frame = 0; frame < 50; ++frame) {
    for (const auto& [wrist, goal] :
         {std::pair(landmarks::left_wrist, std::optional(left)), std::pair(landmarks::right_wrist, right)}) {
      if (!goal) continue;
      const motion::Vec3 place =
          rest[wrist] + (landmarks::between_shoulders(rest) + *goal - rest[wrist]) * eased((frame - 6) / 15.0);
      take["frames"][static_cast<std::size_t>(frame)][wrist] = {place.x, place.y, 0.9};
    }
  }
  return take;
}

Json wave_between_rests(int rest, double swing = 25) {
  return take_of(2 * rest + 90, [&](int frame) {
    const double up = eased((frame - rest) / 12.0) - eased((frame - rest - 78) / 12.0);
    return Stance{.arm_left = -up * (100 + swing * std::sin(2 * std::numbers::pi * frame / 15))};
  });
}

TEST_F(Performer, HandsThatMeetComeTogether) {
  film(reaching({45, 60, 0}, motion::Vec3{-45, 60, 0}));
  for (const char* animal : {"chick", "fox"}) {
    const gesture::Figure figure = shown(animal).figure;
    EXPECT_LT(length(figure.arms[0]->hand - figure.arms[1]->hand), 20) << animal;
    EXPECT_NEAR(figure.arms[0]->hand.x, 400, 10) << animal;
  }
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
}

TEST_F(Performer, AHandAtTheChinComesBeforeTheFace) {
  const landmarks::Pose rest = fixtures::pose_in({});
  film(reaching(rest[landmarks::nose] - landmarks::between_shoulders(rest) + motion::Vec3{45, 140, 0}));
  for (const char* animal : {"chick", "fox"}) {
    const Shown end = shown(animal);
    EXPECT_LT(length(end.figure.arms[landmarks::left]->hand - *end.figure.mouth), 25) << animal;
    EXPECT_FALSE(end.is_left_hand_covered) << animal;
  }
  change_riv(*this, wired_chick, [](rive::File& file) {
    for (rive::Object& object : file.objects)
      if (object.type == Type::DrawTarget) object.set({Key::DrawTarget_drawableId, rive::no_id});
  });
  EXPECT_THAT(audit({"check", "out/chick"}).only("wire.fidelity").message, HasSubstr("is behind the body"));
}

TEST_F(Performer, FingersAtTheMouthBringTheHandThereFromAWristAtTheShoulder) {
  constexpr std::size_t wrist = 15;
  constexpr std::size_t finger = 19;
  const landmarks::Pose rest = fixtures::pose_in({});
  const motion::Vec3 mouth = rest[landmarks::nose] + motion::Vec3{0, 50, 0};
  const motion::Vec3 goal = rest[landmarks::left_shoulder] + motion::Vec3{-30, 60, 0};
  Json take = take_of(50, [](int) { return Stance{}; }, "mediapipe33");
  for (std::size_t frame = 0; frame < 50; ++frame) {
    const double share = eased((static_cast<double>(frame) - 6) / 15);
    const motion::Vec3 place = rest[landmarks::left_wrist] + (goal - rest[landmarks::left_wrist]) * share;
    const motion::Vec3 tip = place + (mouth - goal) * (0.8 * share);
    take["frames"][frame][wrist] = {place.x, place.y, 0.9};
    take["frames"][frame][finger] = {tip.x, tip.y, 0.9};
  }
  film(take);
  const gesture::Figure figure = shown("fox").figure;
  EXPECT_LT(length(figure.arms[landmarks::left]->hand - *figure.mouth), 25);
}

TEST_F(Performer, HandsThatMeetBeforeOneShoulderComeTogetherToo) {
  film(reaching({-130, 120, 0}, motion::Vec3{-190, 120, 0}));
  const gesture::Figure figure = shown("chick").figure;
  EXPECT_LT(length(figure.arms[0]->hand - figure.arms[1]->hand), 25);
}

TEST_F(Performer, HandsThatStayApartWhereTheFilmedOnesMeetAreAFinding) {
  film(reaching({250, 60, 0}, motion::Vec3{-250, 60, 0}));
  derive_bundles(*this);
  film(reaching({45, 60, 0}, motion::Vec3{-45, 60, 0}));
  EXPECT_THAT(audit({"check", "out/chick"}).messages("wire.fidelity"),
              Contains(HasSubstr("arm lengths from the other hand, which it touches as filmed")));
}

TEST_F(Performer, OneWildFrameIsNoOtherPath) {
  Json take = reaching({330, 330, 0});
  take["frames"][30][landmarks::left_wrist] = {-1500, 0, 0.9};
  film(take);
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
}

TEST_F(Performer, AHandThatLeapsOnEveryFrameIsStillCompared) {
  film(take_of(60, [](int frame) { return Stance{.arm_left = frame % 2 == 0 ? -90.0 : -120.0}; }));
  derive_bundles(*this);
  EXPECT_THAT(run({"inspect", "out/chick"}).out, HasSubstr("arm_left swings"));
}

TEST_F(Performer, AGestureTooSmallToCompareIsSaidToBeSo) {
  film(take_of(40, [](int frame) { return Stance{.arm_left = -6 * eased((frame - 6) / 12.0)}; }));
  derive_bundles(*this);
  EXPECT_THAT(run({"check", "out/chick", "--verbose"}).out, HasSubstr("too little moves in g to compare"));
  EXPECT_THAT(run({"inspect", "out/chick"}).out, HasSubstr("arm_left was filmed swinging 0.10 arms, too little"));
}

TEST_F(Performer, AHandThatHardlyMovesMustStayInSightToo) {
  const landmarks::Pose rest = fixtures::pose_in({});
  Json take = reaching(rest[landmarks::nose] - landmarks::between_shoulders(rest) + motion::Vec3{45, 140, 0});
  for (std::size_t frame = 0; frame < 49; ++frame) take["frames"][frame] = take["frames"][49];
  film(take);
  EXPECT_FALSE(shown("chick").is_left_hand_covered);
  change_riv(*this, wired_chick, [](rive::File& file) {
    for (rive::Object& object : file.objects)
      if (object.type == Type::DrawTarget) object.set({Key::DrawTarget_drawableId, rive::no_id});
  });
  EXPECT_THAT(audit({"check", "out/chick"}).messages("wire.fidelity"), Contains(HasSubstr("is behind the body")));
}

TEST(Outline, SurroundsWhatIsInItsHullAndNotTheCornersOfItsBox) {
  const std::vector<rive::Place> diamond{{0, -10}, {10, 0}, {0, 10}, {-10, 0}};
  EXPECT_TRUE(rive::is_surrounded({4, 4}, diamond));
  EXPECT_FALSE(rive::is_surrounded({6, 6}, diamond));
  EXPECT_FALSE(rive::is_surrounded({0, 0}, {}));
  EXPECT_FALSE(rive::is_surrounded({NAN, 0}, diamond));
}

TEST(Disambiguation, ATiltOfAWideBodyWithTinyArmsTellsNothingApart) {
  gesture::Manifest paws;
  paws.arm_length = 22;
  paws.body_width = 208;
  gesture::ByChannel<gesture::Magnitude> schema{{"a", {}}, {"b", {}}};
  schema["a"]["body.rotation"].value = 0.6;
  EXPECT_NEAR(gesture::distance(paws, schema, {}, {"a", "b"}), 0.084, 0.001);
}

TEST(Disambiguation, ASmallTiltBesideALargeWaveTellsNothingApart) {
  gesture::Manifest square;
  square.arm_length = 100;
  square.body_width = 300;
  gesture::ByChannel<gesture::Magnitude> schema{{"a", {}}, {"b", {}}};
  schema["a"]["body.rotation"].value = 3;
  const double alone = gesture::distance(square, schema, {}, {"a", "b"});
  schema["a"]["arm_left.rotation"].value = schema["b"]["arm_left.rotation"].value = 129;
  EXPECT_NEAR(gesture::distance(square, schema, {}, {"a", "b"}), alone / 2, 0.002);
}

TEST_F(Performer, AHandThatIsStillAsFilmedMustBeSoAsPlayed) {
  film(wave_between_rests(10));
  derive_bundles(*this);
  film(take_of(110, [](int) { return Stance{}; }));
  EXPECT_THAT(audit({"check", "out/chick"}).messages("wire.fidelity"),
              Contains(HasSubstr("arm lengths, and only 0.00 as filmed")));
}

TEST_F(Performer, ExaggerationGrowsAHandsPumpingToo) {
  film(take_of(90, [](int frame) {
    const double up = eased((frame - 6) / 12.0);
    const double bend = up * (70 + 15 * std::sin(2 * std::numbers::pi * frame / 15));
    return Stance{.arm_left = -up * 90 + bend / 2, .elbow_left = -bend};
  }));
  const double plain = magnitude("arm_left.reach");
  set_field(*this, defaults_file, "/exaggerate", 3);
  EXPECT_GT(magnitude("arm_left.reach"), plain + 5);
}

TEST_F(Performer, AHandStaysOnTheArtboard) {
  change_riv(*this, chick_art,
             [](rive::File& file) { nth(file, Type::Artboard).set({Key::LayoutComponent_width, 580}); });
  film(take_of(40, [](int frame) { return Stance{.arm_left = -75 * eased((frame - 6) / 12.0)}; }));
  EXPECT_NEAR(shown("chick").figure.arms[landmarks::left]->hand.x, 575, 3);
}

TEST_F(Performer, AWrongMappingShowsAgainstTheRawLandmarks) {
  film(wave_between_rests(6));
  io::Files project;
  for (const std::string& name : files_under(".")) project[name] = read(name);
  for (const auto& [name, bytes] : fixtures::derived_bundle(project, "chick", "out", [](gesture::Tuning& tuning) {
         for (gesture::Point& key : tuning.specs["g"]["arm_left.rotation"].keys) key[1] *= -1;
       }))
    write(name, bytes);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("wire.fidelity"),
              Contains(HasSubstr("g arm_left goes another way than was filmed")));
}

TEST_F(Performer, AHandSwingsAboutAsFarAsWasFilmed) {
  film(take_of(90, [](int frame) {
    const double up = eased(frame / 15.0);
    return Stance{.arm_left = -40 * up, .elbow_left = up * (-110 + 45 * std::sin(frame * std::numbers::pi / 10))};
  }));
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out"}).messages("wire.fidelity"), IsEmpty());
  EXPECT_THAT(run({"inspect", "out/chick"}).out, HasSubstr("swings"));
}

TEST_F(Performer, TheArtKeepsItsOwnMachine) {
  film(lifting_take());
  hide_a_shape_by_machine();
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick"}).rules(), IsEmpty());
  const rive::Document wired(read(wired_chick));
  const rive::Machine& machine = *wired.scene.artboards.at(0).default_machine();
  EXPECT_EQ(machine.layers.at(0).name(), "outfit");
  EXPECT_EQ(machine.inputs.at(1)->name(), "g (art)");
  change_riv(*this, wired_chick, [](rive::File& file) {
    nth(file, Type::StateTransition, 1).set({Key::StateTransition_flags, static_cast<int>(rive::Transition::disabled)});
  });
  EXPECT_THAT(audit({"check", "out/chick"}).only("wire.art-preserved").message,
              HasSubstr("shows at rest what the art hides"));
}

TEST_F(Performer, IdleLeavesTheArtItsOwnPoseAndMotion) {
  film(lifting_take());
  write("mocap/idle.json", gesture::starter_idle().dump());
  set_field(*this, chick_manifest, "/parts_metadata/arm_left/rest_angle", 90);
  const std::uint32_t root = gesture::node_named(rive::Document(read(chick_art)).scene.artboards.at(0), "Root").value();
  change_riv(*this, chick_art, [&](rive::File& file) {
    file.objects.insert(file.objects.end(),
                        {{Type::LinearAnimation, {{Key::Animation_name, "hop"}}},
                         {Type::KeyedObject, {{Key::KeyedObject_objectId, root}}},
                         {Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(Key::Node_y)}}},
                         {Type::KeyFrameDouble, {{Key::KeyFrameDouble_value, 7}}}});
  });
  derive_bundles(*this);
  const rive::Document wired(read(wired_chick));
  const gesture::Rig rig(wired.scene.artboards.at(0), gesture::GroupMap{{"root", "Root"}, {"arm_left", "ArmL"}});
  const rive::Animation& idle = *find_named(rig.artboard.animations, "idle");
  EXPECT_FALSE(rig.play(idle, "root.y"));
  EXPECT_NEAR(rig.play(idle, "arm_left.rotation").value().values.front(), 0, 0.01);
  EXPECT_THAT(audit({"check", "out/chick"}).rules(),
              testing::AllOf(Contains("wire.fidelity"), testing::Each("wire.fidelity")))
      << "the wing is in truth drawn hanging";
}

TEST_F(Performer, AVisemeKeepsTheMouthInItsPlace) {
  film(lifting_take());
  change_riv(*this, chick_art, [&](rive::File& file) {
    const rive::Document art(read(chick_art));
    const rive::Artboard& artboard = art.scene.artboards.at(0);
    const std::uint32_t mouth = gesture::node_named(artboard, "Mouth").value();
    for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
      if (id != mouth && artboard.parent_of(id) != mouth) continue;
      rive::Object& object = file.objects[static_cast<std::size_t>(artboard.components[id] - art.file.objects.data())];
      object.set({Key::Node_y, object.number(Key::Node_y) + (id == mouth ? -200 : 200)});
    }
  });
  derive_bundles(*this);
  const rive::Document wired(read(wired_chick));
  const gesture::Manifest manifest{.groups = {{"mouth", "Mouth"}}};
  const gesture::Rig rig(wired.scene.artboards.at(0), manifest);
  const gesture::Puppet puppet(rig, manifest);
  const rive::Pose open(rig.artboard, *find_named(rig.artboard.animations, "viseme_a"), 0);
  EXPECT_LT(length(puppet.in(open).mouth.value() - puppet.at_rest().mouth.value()), 1);
}

TEST_F(Performer, AHandThatNoArmMovesIsAFinding) {
  film(lifting_take());
  const rive::Document art(read(chick_art));
  const rive::Artboard& artboard = art.scene.artboards.at(0);
  const std::uint32_t shape = rive::drawables_moved_by(artboard, gesture::node_named(artboard, "Head").value()).at(0);
  change_riv(*this, chick_art, [&](rive::File& file) {
    file.objects[static_cast<std::size_t>(artboard.components[shape] - art.file.objects.data())].set(
        {Key::Component_name, "Left hand"});
  });
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick"}).only("wire.groups").message,
              HasSubstr("neither arm moves Shape 'Left hand'"));
}

TEST_F(Performer, AMisspeltSettingOfTheDefaultsIsAnError) {
  const std::string defaults = "config/animation_defaults.json";
  write(defaults, replaced(read(defaults), "{", R"({"exagerate": 2,)"));
  const Finished done = run({"derive", ".", "--out", "out"});
  EXPECT_NE(done.status, 0);
  EXPECT_THAT(done.out + done.err, HasSubstr("did you mean 'exaggerate'?"));
}

TEST_F(Performer, AGestureThatNobodyCouldSeeIsAFinding) {
  film(take_of(40, [](int frame) { return Stance{.head = 0.8 * eased((frame - 6) / 12.0)}; }));
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("gesture.coverage"), Contains(HasSubstr("nobody will see it")));
}

TEST_F(Performer, RestAtBothEndsIsTrimmedAndSaid) {
  film(wave_between_rests(150));
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err, HasSubstr("of its 390, without the rest"));
  const std::string metadata = "out/chick/bundle_metadata.json";
  EXPECT_NEAR(field(*this, metadata, "/kept/g/0"), 143, 6);
  EXPECT_NEAR(field(*this, metadata, "/kept/g/1"), 247, 6);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
  set_field(*this, metadata, "/kept/g/1", 190);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("gesture.coverage"),
              Contains(HasSubstr("the performer moves from")));
  film(take_of(200, [](int frame) { return Stance{.arm_left = -90 * eased((frame - 6) / 12.0)}; }));
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err, testing::Not(HasSubstr("keeps frames")))
      << "a held pose is no rest";
}

TEST_F(Performer, ATrimThatEndsPastItsTakeIsAFinding) {
  film(wave_between_rests(10));
  set_field(*this, defaults_file, "/takes", {{"g", {{"trim", {0, 110}}}}});
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("landmarks.rest"),
              ElementsAre(HasSubstr("its trim ends at frame 110, and its last frame is 109")));
  set_field(*this, defaults_file, "/takes/g/trim/1", 2);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("landmarks.rest"), Contains(HasSubstr("keeps only 0.1 s")));
  set_field(*this, defaults_file, "/takes/g/trim/1", 109);
  EXPECT_THAT(audit({"check", "out/chick"}).messages("landmarks.rest"), IsEmpty());
}

TEST_F(Performer, ExaggerationGrowsWhatIsSmall) {
  film(take_of(90, [](int frame) {
    const double up = eased((frame - 6) / 12.0);
    return Stance{.arm_left = -120 * up, .head = 3 * up};
  }));
  set_field(*this, defaults_file, "/exaggerate", 3);
  EXPECT_NEAR(magnitude("head.rotation"), 7.5, 0.6);
  EXPECT_NEAR(field(*this, "out/chick/auto_gesture_specs.json", "/gestures/g/0/mag"), 120, 25);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
  set_field(*this, defaults_file, "/takes/g/exaggerate", 1);
  EXPECT_NEAR(magnitude("head.rotation"), 3, 0.1);
  set_field(*this, defaults_file, "/exaggerate", 0);
  EXPECT_THAT(run({"derive", ".", "--out", "out"}).err, HasSubstr("must be from 1 to 10"));
}

TEST_F(Performer, ExaggerationLeavesAHandWhereItWasPut) {
  film(reaching({0, 0.05, 0}, motion::Vec3{0, 0.05, 0}));
  const motion::Vec3 plain = shown("fox").figure.arms[landmarks::left].value().hand;
  set_field(*this, defaults_file, "/exaggerate", 3);
  EXPECT_LT(length(shown("fox").figure.arms[landmarks::left].value().hand - plain), 3);
}

TEST_F(Performer, AnArmThatIsBarelySeenRests) {
  Json take = take_of(100, [](int frame) {
    return Stance{.arm_left = -60 * eased((frame - 6) / 12.0), .arm_right = frame < 50 ? 0.0 : 70.0};
  });
  for (std::size_t frame = 0; frame < 100; ++frame)
    if (frame % 20 >= 5) take["frames"][frame][landmarks::right_wrist][2] = 0;
  film(take);
  derive_bundles(*this);
  EXPECT_FALSE(Json::parse(read("out/chick/gesture_schema_v3.json"))["gestures"]["g"].contains("arm_right.rotation"));
}

TEST_F(Performer, AHandThatIsSeenForAWhileIsCompared) {
  Json take = take_of(100, [](int frame) { return Stance{.arm_left = -60 * eased((frame - 6) / 12.0)}; });
  for (std::size_t frame = 40; frame < 100; ++frame) take["frames"][frame][landmarks::left_wrist][2] = 0;
  film(take);
  set_field(*this, defaults_file, "/takes/g/trim", {0, 99});
  derive_bundles(*this);
  EXPECT_THAT(run({"inspect", "out/chick"}).out, HasSubstr("arm_left swings"));
}

TEST_F(Performer, AStalledTrackerIsAFinding) {
  Json take = fixtures::with_detector_noise(wave_between_rests(10));
  film(take);
  EXPECT_THAT(audit({"check", "video"}).of("landmarks.stall"), IsEmpty());
  for (std::size_t frame = 41; frame <= 55; ++frame) take["frames"][frame] = take["frames"][40];
  film(take);
  EXPECT_THAT(audit({"check", "video"}).only("landmarks.stall").message, HasSubstr("repeats one pose for 0.5 s"));
}

TEST_F(Performer, OnlyWhatIsSeenTellsTwoGesturesApart) {
  set_field(*this, defaults_file, "/gestures", {"idle", "g", "h"});
  write("config/gesture_disambiguation.json", R"({"pairs": [{"gestures": ["g", "h"], "min_distance": 0.3}]})");
  const auto lift = [](double turn, double tilt) {
    return take_of(40, [=](int frame) {
      const double up = eased((frame - 6) / 12.0);
      return Stance{.arm_left = turn * up, .head = tilt * up};
    });
  };
  const auto complaints_beside = [&](const Json& other) {
    write("video/h.json", other.dump());
    derive_bundles(*this);
    return audit({"check", "out/chick"}).of("gesture.disambiguation").size();
  };
  film(lift(-25, 0));
  EXPECT_EQ(complaints_beside(lift(-25, 0.8)), 1U);
  EXPECT_EQ(complaints_beside(lift(-25, 10)), 0U);
  EXPECT_EQ(complaints_beside(lift(25, 0)), 0U) << "the same size, the other way";
}

TEST_F(Performer, VisemesWithoutAMouthFailToEarnARelease) {
  film(lifting_take());
  set_field(*this, chick_manifest, "/group_map/mouth", nullptr);
  derive_bundles(*this);
  EXPECT_THAT(audit({"check", "out/chick"}).rules(), IsEmpty());
  EXPECT_THAT(audit({"check", "out/chick", "--profile", "release"}).messages("wire.animations"),
              ElementsAre(HasSubstr("the visemes move nothing")));
}

TEST_F(Performer, TheSheetHasARowAsFilmedAndOneAsPlayed) {
  remove("characters/fox/manifest.json");
  film(lifting_take());
  const Finished done = run({"derive", ".", "--out", "out", "--sheet"});
  ASSERT_EQ(done.status, 0) << done.err;
  const auto size = io::image_size(read("out/chick/sheet.png"));
  ASSERT_TRUE(size);
  EXPECT_EQ(std::pair(size->width / 240, size->height / 240), std::pair(8U, 2U));
  EXPECT_TRUE(read("out/chick/sheet.gif").starts_with("GIF8"));
}

}  // namespace
}  // namespace animaudit::test
