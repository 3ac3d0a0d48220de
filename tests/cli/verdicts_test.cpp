#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/humanoid.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "oracles/model/motion/poses.hpp"
#include "tests/support/project.hpp"

// What the motion rules say of faults, and of sound motion that resembles them.
namespace animaudit::test {
namespace {

using fixtures::joint_named;
using motion::Motion;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Verdicts : public testing::Test, protected Project {
 protected:
  Audit judged(const Motion& clip) const {
    write("a.bvh", clip);
    return audit({"check", "a.bvh"});
  }

  /// The mannequin, whose left knee takes these steps in degrees.
  Audit keyed(const std::vector<double>& steps) const {
    skin::Character figure = fixtures::mannequin();
    skin::Channel knee{joint_named(fixtures::wave(1), "LeftLeg"), skin::Channel::Path::rotation};
    double angle = 0;
    for (const double step : steps) {
      const motion::Quat q = motion::about_axis(0, angle += step);
      knee.times.push_back(static_cast<float>(knee.times.size()) / 30);
      knee.values.insert(knee.values.end(), {static_cast<float>(q.x), 0, 0, static_cast<float>(q.w)});
    }
    figure.animations = {{"Kick", {knee}}};
    write("a.glb", fixtures::to_gltf(figure).glb());
    return audit({"check", "a.glb", "--select", "motion.pop,motion.calibration-frame"});
  }

  /// A walk at 120 fps that blends out of its rest pose, under the floor, over four frames.
  static Motion blended_in() {
    Motion clip = fixtures::walk(200, 120);
    for (std::size_t frame = 0; frame < 4; ++frame) {
      const double share = static_cast<double>(frame) / 4;
      for (std::size_t j = 0; j < clip.joints().size(); ++j)
        clip.set_rotation(
            j, frame, from_rotation_vector(rotation_vector(clip.rotation(j, 4)) * share * motion::radians_per_degree));
      fixtures::shift(clip, {frame, frame}, {0, -12 * (1 - share), 0});
    }
    return clip;
  }

  static Motion in_place(Motion clip) {
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
      clip.set_translation(0, frame, {0, clip.translation(0, frame).y, 0});
    return clip;
  }
};

TEST_F(Verdicts, ABlendOutOfACalibrationPoseIsOneFinding) {
  const Audit result = judged(blended_in());
  EXPECT_THAT(result.rules(), ElementsAre("motion.calibration-frame"));
  EXPECT_EQ(result.only("motion.calibration-frame").last_frame, 4);
}

TEST_F(Verdicts, AnOldBaselineLineForASunkenFootAcceptsThatBlend) {
  // Release 0.1 wrote for the blend what is still written for feet that sink for three frames.
  Motion sunken = fixtures::walk(200, 120);
  fixtures::shift(sunken, {1, 3}, {0, -8, 0});
  write("a.bvh", sunken);
  run({"check", "--select", "motion.floor", "--write-baseline", "known.json"});
  ASSERT_THAT(read("known.json"), HasSubstr("motion.floor"));
  write("a.bvh", blended_in());
  EXPECT_THAT(audit({"check", "--baseline", "known.json"}).rules(), IsEmpty());
}

TEST_F(Verdicts, ASlideNamesItsContactAndItsLength) {
  Motion clip = fixtures::walk(200);
  fixtures::shift(clip, {100, 140}, {}, {1.2, 0, 0});
  fixtures::shift(clip, {141, 199}, {48, 0, 0});
  const Found found = judged(clip).only("motion.foot-slide");
  EXPECT_EQ(found.severity, "warning");
  EXPECT_THAT(found.message, AllOf(HasSubstr("units) in its contact at frames 1"), HasSubstr("other contact")));
  EXPECT_NEAR(found.first_frame, 100, 17);
  EXPECT_NEAR(found.last_frame, 140, 17);
}

TEST_F(Verdicts, FeetThatSwingHighAboveTheFloorDoNotSlide) {
  const auto swinging_at = [](double height) {
    Motion clip = fixtures::wave(150);
    for (std::size_t frame = 20; frame < 150; ++frame) {
      const double since = static_cast<double>(frame) - 20;
      fixtures::shift(clip, {frame, frame},
                      {0, height * std::min(since / 25, 1.0), 20 * std::sin(std::max(since - 25, 0.0) / 5)});
    }
    return clip;
  };
  EXPECT_THAT(judged(swinging_at(110)).of("motion.foot-slide"), IsEmpty());
  EXPECT_EQ(judged(swinging_at(0)).of("motion.foot-slide").size(), 1U);
}

TEST_F(Verdicts, ACycleInPlaceIsHeldToItsDeclaredSpeed) {
  EXPECT_THAT(judged(in_place(fixtures::walk())).of("motion.foot-slide"), IsEmpty());
  configure("rules.motion.foot-slide.speed = 87");
  EXPECT_THAT(judged(in_place(fixtures::walk())).of("motion.foot-slide"), IsEmpty());
  configure("rules.motion.foot-slide.speed = 120");
  EXPECT_THAT(judged(in_place(fixtures::walk())).messages("motion.foot-slide"),
              testing::Each(AllOf(HasSubstr("at 87.3 units/s"), HasSubstr("the declared speed is 120"))));
  EXPECT_EQ(audit().of("motion.foot-slide").size(), 2U);
}

TEST_F(Verdicts, TheFeetOfACycleInPlaceAreHeldToOneAnother) {
  auto joints = fixtures::humanoid();
  const std::size_t hip = joint_named(fixtures::wave(1), "LeftUpLeg");
  joints[hip].translates = true;
  Motion clip = in_place(fixtures::walk(66, 30, joints));
  const motion::Tracks places = world_positions(clip);
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
    clip.set_translation(hip, frame,
                         joints[hip].rest.translation - motion::Vec3{0, 0, places.vec3(3 * (hip + 2), frame).z / 2});
  EXPECT_THAT(judged(clip).only("motion.foot-slide").message,
              AllOf(HasSubstr("LeftToe passes over the ground at 43."), HasSubstr("RightToe at 87.3")));
}

TEST_F(Verdicts, FeetThatRiseWhilePlantedDrift) {
  Motion clip = fixtures::walk(150);
  fixtures::shift(clip, clip.all_frames(), {}, {0, 0.2, 0});
  EXPECT_THAT(judged(clip).only("motion.floor").message, HasSubstr("the feet rise while they are planted"));
}

TEST_F(Verdicts, FeetFloatOnlyOverADeclaredFloor) {
  Motion clip = fixtures::walk();
  fixtures::shift(clip, clip.all_frames(), {0, 15, 0});
  EXPECT_THAT(judged(clip).rules(), IsEmpty());
  configure("rules.motion.floor.height = 0");
  EXPECT_THAT(judged(clip).only("motion.floor").message, HasSubstr("(15 units) over the floor"));
}

TEST_F(Verdicts, AKneeThatBendsBackIsNoMirror) {
  Motion clip = fixtures::wave();
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
    clip.set_rotation(joint_named(clip, "LeftLeg"), frame, motion::about_axis(0, -50));
  const Audit result = judged(clip);
  EXPECT_THAT(result.rules(), ElementsAre("motion.anatomy"));
  EXPECT_EQ(result.only("motion.anatomy").message, "LeftLeg bends 50° the wrong way (limit 35°)");
}

TEST_F(Verdicts, AnEasedHoldIsNoFreeze) {
  Motion clip(fixtures::humanoid(), 1.0 / 30, 60);
  for (std::size_t frame = 0; frame < 60; ++frame) {
    const auto eased = [&](double start) {
      return std::sin(std::clamp((static_cast<double>(frame) - start) / 20, 0.0, 1.0) * std::numbers::pi / 2);
    };
    clip.set_translation(0, frame, {0, 94, 0});
    fixtures::turn(clip, "Neck", {frame, frame}, 30 * (eased(0) - eased(40)));
  }
  EXPECT_THAT(judged(clip).of("motion.frozen"), IsEmpty());
}

TEST_F(Verdicts, InKeysAFlipPopsAndAnEasedMoveDoesNot) {
  EXPECT_THAT(keyed({0, 1, 8, 22, 67, -52, 59, 18, 2, 0}).findings, IsEmpty());
  EXPECT_THAT(keyed({0, 5, 5, 5, 108, 0, 0, 1, 1, 0}).messages("motion.pop"),
              ElementsAre("LeftLeg turns 108° in one frame (limit 45°)"));
  EXPECT_THAT(keyed({120, -100, 1, 2, 3, 3, 3, 3, 3, 3}).rules(), ElementsAre("motion.pop"));
}

TEST_F(Verdicts, MarkdownCountsNotesAndDoesNotListThem) {
  write("a.glb", fixtures::to_gltf(fixtures::mannequin()).glb());
  EXPECT_THAT(run({"check", "--format", "markdown"}).out,
              AllOf(HasSubstr("| note | `clip.constant-track` | 1 |"), Not(HasSubstr("a.glb"))));
}

TEST_F(Verdicts, TheRetargeterIsMentionedOnlyToThoseWhoAsk) {
  EXPECT_THAT(judged(fixtures::walk()).of("skeleton.family"), IsEmpty());
  EXPECT_EQ(audit({"check", "--select", "skeleton.family"}).only("skeleton.family").severity, "note");
  EXPECT_EQ(audit({"check", "--profile", "style-transfer"}).only("skeleton.family").severity, "error");
}

}  // namespace
}  // namespace animaudit::test
