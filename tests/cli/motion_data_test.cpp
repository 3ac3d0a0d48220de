#include <gmock/gmock.h>

#include "oracles/formats/tensor/conversion.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/motion_data.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class MotionData : public testing::Test, protected Project {
 protected:
  void numpy(const std::string& program) const {
    run_tool(*this, {"/usr/bin/python3", "-c", "import numpy as np\n" + program});
  }
  void convert(const std::string& in, const std::string& out, const std::string& form) const {
    const Finished done = run({"convert", in, out, "--to", form});
    ASSERT_EQ(done.status, 0) << done.err;
  }
};

TEST_F(MotionData, FramesStandForTheirDirectoryOnceAndOtherJsonDoesNot) {
  write_frames(*this);
  write("staff/1.json", R"({"version": 1, "people": [{"name": "Ada"}]})");
  write("staff/2.json", R"({"people": []})");
  EXPECT_THAT(audit().paths(), ElementsAre("clip"));
  EXPECT_THAT(audit({"check", frame_file(1), frame_file(2), "clip"}).paths(), ElementsAre("clip"));
  EXPECT_THAT(refusal({"check", "--report", "json=" + frame_file(1)}), HasSubstr("part of an asset"));
}

TEST_F(MotionData, FramesAreFoundAmongSidecarsAndWhenAllAreEmpty) {
  write_frames(*this);
  for (int frame = 0; frame < 8; ++frame) {
    for (const char* sidecar : {".png", ".txt", ".jpg"}) write(frame_file(frame) + sidecar, "x");
    write(fmt::format("empty/{:03}.json", frame), "");
  }
  EXPECT_THAT(audit().paths(), ElementsAre("clip", "empty"));
}

TEST_F(MotionData, AByteOrderMarkFailsOnlyTheStyleProfile) {
  write_frames(*this);
  write(frame_file(2), "\xEF\xBB\xBF" + read(frame_file(2)));
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_EQ(audit({"check", "--profile", "style-transfer"}).only("openpose.syntax").first_frame, 2);
}

TEST_F(MotionData, UnrelatedArraysPassAndADivergedOutputDoesNot) {
  numpy(
      "np.savez('cam.npz', poses=np.zeros((10, 4, 4)), trans=np.zeros((10, 3)))\nnp.save('contact_forces.npy', "
      "np.full((50, 4), 300.))");
  EXPECT_THAT(audit().rules(), IsEmpty());
  numpy("np.save('out.npy', np.full((80, 132), np.nan))");
  EXPECT_THAT(audit().rules(), testing::Contains("motion.finite"));
}

TEST_F(MotionData, ConvertingKeepsContactsAndContactsThatAreNeverSetFail) {
  npy::Arrays arrays = tensor::to_rotations(walk_poses());
  arrays.push_back(npy::Array::of("contacts", {66, 4}, std::vector(264, 0.0)));
  write("a.npz", npy::write_npz(arrays));
  convert("a.npz", "b.npz", "rotations");
  EXPECT_THAT(audit({"check", "b.npz"}).only("tensor.contacts").message, HasSubstr("no contact is ever set"));
}

TEST_F(MotionData, AVideoIsToldWhatIsWantedAndAListOfFramesIsATake) {
  write("a.MP4", "video");
  write("all.json", "[" + frame_with({person_at(0)}) + "]");
  EXPECT_THAT(refusal({"inspect", "a.MP4"}), HasSubstr("run OpenPose"));
  EXPECT_EQ(ask({"inspect", "all.json", "--json"}).at("/kind"), "landmarks");
}

TEST_F(MotionData, TheStyleProfileFailsWhatWouldCrashItsLoader) {
  write_frames(*this);
  write(frame_file(2), replaced_everywhere(read(frame_file(2)), "_2d", ""));
  EXPECT_EQ(audit().status, 0);
  EXPECT_THAT(audit({"check", "--profile", "style-transfer"}).rules(), ElementsAre("openpose.keys"));
}

TEST_F(MotionData, Joints2dFillsGapsOnlyWhenAsked) {
  write_frames(*this);
  write(frame_file(3), frame_with({}));
  EXPECT_THAT(refusal({"convert", "clip", "a.npy", "--to", "joints2d"}), HasSubstr("--repair carry"));
  EXPECT_THAT(run({"convert", "clip", "a.npy", "--to", "joints2d", "--repair", "carry"}).err,
              HasSubstr("20 undetected points"));
  numpy("a = np.load('a.npy'); assert a.shape == (8, 21, 2) and abs(a[4, 10, 1] - 0.07 * 140) < 1e-9, a[4]");
}

TEST_F(MotionData, ReadsEachWayThatNumpyWrites) {
  numpy(R"(
a = np.arange(24).reshape(2, 3, 4) - 5
np.save('plain.npy', a)
for version in (1, 2, 3):
    np.lib.format.write_array(open(f'v{version}.npy', 'wb'), np.asfortranarray(a.astype(['>i2', '>f4', '<f2'][version - 1])), (version, 0))
np.savez_compressed('all.npz', z=a.astype('u1'), p=np.array([{}], dtype=object), s=np.zeros(2, [('shape', 'f4')]), t=np.array('é')))");
  for (const char* name : {"v1.npy", "v2.npy", "v3.npy"})
    EXPECT_EQ(audit({"diff", "plain.npy", name}).at("/assets/0/change"), "equivalent") << name;
  const Answer answer = ask({"inspect", "all.npz", "--json"});
  EXPECT_THAT(answer.each("/arrays", "/dtype"), ElementsAre("object", "void", "str", "uint8", "str"));
  EXPECT_EQ(answer.number("/arrays/3/max"), 255);
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(MotionData, AShapeThatClaimsTooMuchIsNotAllocated) {
  write("a.npy", replaced(npy::write_npy(npy::Array::of("a", {1, 1}, {0})), "(1, 1), }" + std::string(22, ' '),
                          "(999999999999, 999999999999), }"));
  EXPECT_THAT(audit().only("tensor.syntax").message, HasSubstr("cut short"));
}

TEST_F(MotionData, ConversionsKeepThePosesAndNumpyLoadsThem) {
  motion::Motion clip = cmu_clip(12, 30);
  fixtures::turn(clip, "Hips", {0, 11}, 20);
  fixtures::turn(clip, "LeftLeg", {4, 9}, 30);
  fixtures::shift(clip, clip.all_frames(), {0, 17, 0}, {0.1, 0, 0});
  write("a.bvh", clip);
  convert("a.bvh", "r.npz", "rotations");
  convert("r.npz", "d.npy", "animation-data");
  convert("d.npy", "b.bvh", "bvh");
  EXPECT_EQ(audit({"diff", "a.bvh", "b.bvh", "--contract", "round-trip"}).status, 0);
  convert("a.bvh", "p.npy", "positions");
  convert("p.npy", "c.bvh", "bvh");
  convert("c.bvh", "q.npz", "positions");
  numpy(
      "assert np.load('r.npz')['names'][4] == 'LeftFoot' and np.load('d.npy').shape == (12, 132)\n"
      "assert np.abs(np.load('p.npy') - np.load('q.npz')['positions']).max() < 1e-6");
  EXPECT_THAT(refusal({"convert", "a.bvh", "a.bvh", "--to", "bvh"}), HasSubstr("never written"));
}

TEST_F(MotionData, PositionsGetTheMotionRulesAndOtherArraysDoNot) {
  motion::Motion clip = fixtures::walk();
  fixtures::buzz(clip, "LeftArm", {20, 39}, 8);
  write("a.bvh", clip);
  convert("a.bvh", "p.npz", "positions");
  numpy("image = np.random.default_rng(1).random((40, 22, 3)); image[3] = np.nan; np.save('image.npy', image)");
  EXPECT_THAT(audit({"check", "p.npz", "image.npy"}).rules(), ElementsAre("motion.finite", "motion.jitter"));
}

TEST_F(MotionData, AFormAndItsKeysCanBeDeclared) {
  numpy(
      "q = np.zeros((9, 3, 4)); q[..., 3] = 1; q[4, 1] = [0.6, 0, 0, 0.8]; np.savez('a.npz', quats=q, "
      "loss=np.zeros(3))");
  EXPECT_EQ(audit().number("/summary/not_checked"), 1);
  configure(
      "[rules.tensor.shape]\nform = 'rotations'\nkeys.rotations = 'quats'\nquaternions = 'xyzw'\nskeleton = { parents "
      "= [-1, 0, 1], names = ['a', 'b', 'c'] }");
  EXPECT_EQ(audit().only("motion.pop").subject, "b");
}

TEST_F(MotionData, GoldensHoldArraysKeypointsAndMotion) {
  write_frames(*this);
  write("a.npz", npy::write_npz(tensor::to_rotations(walk_poses())));
  write("b.npy", npy::write_npy(npy::Array::of("b", {2, 2}, {1, 2, 3, 4})));
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
  motion::Poses poses = walk_poses();
  poses.rotations[30] = poses.rotations[30] * motion::about_axis(0, 3);
  write("a.npz", npy::write_npz(tensor::to_rotations(poses)));
  write("b.npy", npy::write_npy(npy::Array::of("b", {2, 2}, {1, 2, 3.5, 4})));
  write(frame_file(5), frame_with({person_at(5, 203)}));
  EXPECT_THAT(
      audit().messages("golden.pose"),
      ElementsAre(HasSubstr("LeftUpLeg is turned"), HasSubstr("from 3 to 3.5 at (1, 0)"), HasSubstr("at (5, 0, 0)")));
}

TEST_F(MotionData, TheRetargetersContactOrderNeedsSaying) {
  motion::Motion raw = fixtures::walk();
  fixtures::shift(raw, raw.all_frames(), {}, {0.1, 0, 0});
  write("raw.bvh", raw);
  write("fixed.bvh", fixtures::walk());
  write("c.npy", npy::write_npy(walk_contacts({"RightToe", "LeftToe", "LeftFoot", "RightFoot"})));
  Names command{"diff", "--contract", "foot-cleanup", "raw.bvh", "fixed.bvh", "--contacts", "c.npy"};
  EXPECT_THAT(audit(command).only("cleanup.foot-slide").message, HasSubstr("--contact-order retarget"));
  command.insert(command.end(), {"--contact-order", "retarget"});
  EXPECT_THAT(audit(command).only("cleanup.foot-slide").message, HasSubstr("went from 0.1005 to 0.0024"));
  EXPECT_THAT(audit().only("cleanup.foot-slide").message, HasSubstr("estimated from the fixed clip"));
  remove("raw.bvh");
  EXPECT_EQ(audit().only("cleanup.pair").path, "fixed.bvh");
}

TEST_F(MotionData, GesturesComeFromOpenPoseAndFromLabelledAmass) {
  write_inputs(*this);
  for (const char* name : {"video/thinking.json", "mocap/helping.json"}) remove(name);
  for (int frame = 0; frame < 20; ++frame) {
    Json person = person_at(frame);
    for (const std::size_t part : {6U, 7U}) {
      const double down = 50.0 * static_cast<double>(part - 5);
      person["pose_keypoints_2d"][3 * part] = 230.0 + frame + std::clamp(frame - 6, 0, 4) * down / 4;
      person["pose_keypoints_2d"][3 * part + 1] = 140 + down;
      person["pose_keypoints_2d"][3 * (part - 3) + 1] = 110 + down;
    }
    write(frame_file(frame, "video/thinking"), frame_with({person}));
  }
  numpy(
      "import os; os.makedirs('mocap/CMU/01')\n"
      "p = np.zeros((240, 156)); p[:, 0] = np.pi / 2; p[:, 50] = -1.4; p[30:120, 50] += 0.5; p[150:, 50] += 1\n"
      "np.savez('mocap/CMU/01/a_poses.npz', poses=p, trans=np.zeros((240, 3)), mocap_framerate=120.00005)");
  write("mocap/babel.json", R"({"1": {"feat_p": "CMU/01/a_poses.npz", "seq_ann": null, "frame_ann": {"labels": [
    {"proc_label": "jump", "act_cat": null, "start_t": 1, "end_t": 2.004}, {"proc_label": "x", "act_cat": ["Reach"], "start_t": 0, "end_t": 1}]}}})");
  set_field(*this, defaults_file, "/babel_actions/helping", Json::array({"reach"}));
  derive_bundles(*this);
  EXPECT_NEAR(field(*this, "out/chick/gesture_schema_v3.json", "/gestures/thinking/arm_left.rotation/magnitude"), 45,
              0.01);
  EXPECT_NEAR(field(*this, "out/chick/gesture_schema_v3.json", "/gestures/helping/arm_left.rotation/magnitude"), 28.648,
              0.01);
  EXPECT_THAT(audit({"check", "out"}).rules(), IsEmpty());
}

}  // namespace
}  // namespace animaudit::test
