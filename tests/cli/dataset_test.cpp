#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>

#include "tests/support/arrays.hpp"
#include "tests/support/motion_data.hpp"

// Arrays as research code saves them, sets of clips, and two versions of a set.
namespace animaudit::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Layouts : public testing::Test, protected Project {
 protected:
  Layouts() {
    const Finished done = run_process({"/usr/bin/python3", in_checkout("tests/runtime/arrays.py")}, root());
    if (done.status != 0) throw std::runtime_error(done.err);
    due.json = done.out;
  }
  Answer due;
};

TEST_F(Layouts, EachGivesTheWristThatNumpyDoes) {
  for (const std::string file :
       {"joints.npy", "flat.npy", "time-last.npy", "batch.npy", "features.npy", "smplx.npz", "aist.npz", "angles.npy",
        "matrices.npy", "rows.npy", "columns.npy", "interleaved.npy"}) {
    const Answer sample = ask({"sample", file, "--frames", "40"});
    for (const std::string axis : {"0", "1", "2"}) {
      const double root = sample.number("/nodes/0/positions/0/" + axis);
      EXPECT_NEAR(sample.number("/nodes/20/positions/0/" + axis) - root,
                  due.number("/wrist/" + axis) - due.number("/root/" + axis), 1e-4)
          << file;
      // Turns alone have no travel.
      EXPECT_TRUE(root == 0 || std::abs(root - due.number("/root/" + axis)) < 1e-4) << file;
    }
  }
}

TEST_F(Layouts, TheFiguresAreThoseOfPlainNumpy) {
  const Audit result = audit({"check", "joints.npy"});
  for (const std::string figure : {"skating_ratio", "penetration", "floating", "jerk"}) {
    ASSERT_GT(due.number("/figures/" + figure), 0) << figure;
    EXPECT_NEAR(result.number("/assets/0/metrics/" + figure) / due.number("/figures/" + figure), 1, 1e-3) << figure;
  }
  const Audit changes = audit({"diff", "joints.npy", "noisy.npy"});
  for (const std::string figure : {"mpjpe", "mpjpe_local", "pa_mpjpe", "accel_error"})
    EXPECT_NEAR(changes.number("/assets/0/metrics/" + figure) / due.number("/" + figure), 1, 1e-3) << figure;
}

TEST_F(Layouts, ABatchIsSeveralClipsAndNoiseHidesNone) {
  const Audit result = audit({"check", "batch.npy", "--select", "motion.jitter"});
  ASSERT_FALSE(result.findings.empty());
  EXPECT_THAT(result.each("/findings", "/clip"), testing::Each("#1"));
}

TEST_F(Layouts, ADoubtfulOrUnreadArraySaysSo) {
  EXPECT_THAT(
      audit({"check", "angles.npy"}).messages("tensor.reading"),
      testing::Contains(AllOf(HasSubstr("read as the axis-angles of 22 joints"), HasSubstr(R"(form = "positions")"))));
  const Audit result = audit({"check", "normalised.npy"});
  EXPECT_THAT(result.only("tensor.reading").message, HasSubstr("if it is normalised"));
  EXPECT_EQ(result.number("/summary/not_checked"), 1);
}

TEST_F(Layouts, AGoldenOfFeaturesOrOfABatchSeesAChange) {
  write("a.npy", read("features.npy"));
  write("b.npy", read("batch.npy"));
  configure("[golden]");
  ASSERT_EQ(run({"bless", "a.npy", "b.npy"}).status, 0);
  const Names check{"check", "a.npy", "b.npy", "--select", "golden"};
  EXPECT_THAT(audit(check).rules(), IsEmpty());
  for (const std::string file : {"a.npy", "b.npy"}) {
    std::string bytes = read(file);
    write(file, bytes.replace(bytes.size() - 8, 8, std::bit_cast<std::array<char, 8>>(7.0).data(), 8));
  }
  EXPECT_THAT(audit(check).rules(), ElementsAre("golden.pose", "golden.pose"));
}

class Sets : public testing::Test, protected Project {
 protected:
  void write_versions() const {
    for (int take = 0; take < 6; ++take) {
      motion::Motion clip = dance(take);
      write(fmt::format("v1/{}.bvh", take), clip);
      if (take < 4) fixtures::buzz(clip, "Spine", clip.all_frames(), 1 + take);
      write(fmt::format("v2/{}.bvh", take), clip);
    }
  }
};

TEST_F(Sets, ACopyIsFoundThoughTrimmedMovedAndResampled) {
  for (int take = 0; take < 20; ++take) write(fmt::format("{:02}.bvh", take), dance(take));
  motion::Motion copy = dance(7, 150, 50, 0.71);
  fixtures::shift(copy, copy.all_frames(), {300, 0, -40});
  write("copy.bvh", copy);
  const Found found = audit().only("dataset.duplicate");
  EXPECT_EQ(found.severity, "note");
  EXPECT_EQ(found.path, "copy.bvh");
  EXPECT_EQ(found.message, "it repeats the motion of 07.bvh, 0.71 s earlier");
}

TEST_F(Sets, ASecondCopyOfALeakIsALeakToo) {
  configure(
      "[[override]]\npaths = ['train/**']\nrules.dataset.duplicate.split = 'train'\n"
      "[[override]]\npaths = ['test/**']\nrules.dataset.duplicate.split = 'test'");
  for (const char* path : {"test/x.bvh", "test/y.bvh", "train/a.bvh"}) write(path, dance(1));
  EXPECT_THAT(audit().messages("dataset.duplicate"),
              testing::ElementsAre("it repeats the motion of train/a.bvh; that is in train, and this in test",
                                   "it repeats the motion of test/x.bvh; that is in test, and this in train"));
}

TEST_F(Sets, InspectGivesATableOfAFolder) {
  write_versions();
  const Answer set = ask({"inspect", "v2", "--json"});
  EXPECT_EQ(set.number("/clips"), 6);
  EXPECT_NEAR(set.number("/hours"), 6 * 119.0 / 30 / 3600, 1e-6);
  EXPECT_THAT(set.each("/rates", "/rate"), ElementsAre("30 fps"));
  EXPECT_THAT(run({"inspect", "v2"}).out, HasSubstr("Worst for jerk: v2/3.bvh"));
}

TEST_F(Sets, ADiffOpensWithTheTableAndShardsMergeToIt) {
  write_versions();
  const Audit whole = audit({"diff", "v1", "v2"});
  EXPECT_EQ(whole.at("/quality/2/metric"), "jerk");
  EXPECT_EQ(whole.number("/quality/2/worse"), 4);
  EXPECT_EQ(whole.number("/quality/2/better"), 0);
  EXPECT_THAT(run({"diff", "v1", "v2"}).out, AllOf(StartsWith("figure "), HasSubstr("Worst for jerk: v2/3.bvh")));
  EXPECT_THAT(run({"diff", "v1", "v2", "--format", "metrics"}).out,
              AllOf(HasSubstr("v1/0.bvh\tbvh\t\tjerk"), HasSubstr("v2/0.bvh\tbvh\t\tjerk")));
  for (const std::string shard : {"1", "2"})
    write(shard + ".json", audit({"diff", "v1", "v2", "--shard", shard + "/2"}).json);
  EXPECT_EQ(audit({"merge", "1.json", "2.json"}).at("/quality"), whole.at("/quality"));
}

TEST_F(Sets, TheQualityContractFailsOnlyForTheWorse) {
  write_versions();
  EXPECT_EQ(audit({"diff", "v2", "v1", "--contract", "quality"}).status, 0);
  EXPECT_THAT(audit({"diff", "v1", "v2", "--contract", "quality"}).messages("quality.regression"),
              testing::Contains(AllOf(HasSubstr("the mean of jerk"), HasSubstr("4 of 6 clips got worse"))));
  EXPECT_THAT(refusal({"diff", "v1", "v2", "--contract", "quality", "--shard", "1/2"}),
              HasSubstr("cannot be run in shards"));
}

TEST_F(Sets, ConvertGivesTheStyleModelsJointsAndTheRetargetersClip) {
  write("in.bvh", cmu_clip(121, 120));
  ASSERT_EQ(run({"convert", "in.bvh", "joints.npy", "--to", "style-joints"}).status, 0);
  EXPECT_EQ(ask({"inspect", "joints.npy", "--json"}).at("/arrays/0/shape"), "[121,21,3]");
  ASSERT_EQ(run({"convert", "in.bvh", "out.bvh", "--to", "retarget-bvh"}).status, 0);
  EXPECT_THAT(audit({"diff", "in.bvh", "out.bvh", "--contract", "retarget"}).findings, IsEmpty());
  write("skeleton.yml", "chosen_joints: [0, 2, 3]\n");
  ASSERT_EQ(
      run({"convert", "in.bvh", "out.bvh", "--to", "retarget-bvh", "--skeleton", "skeleton.yml", "--force"}).status, 0);
  EXPECT_THAT(ask({"inspect", "out.bvh", "--json"}).each("/joints", "/name"),
              ElementsAre("Hips", "LeftUpLeg", "LeftLeg"));
  write("skeleton.yml", "chosen_joints: [0, 31]\n");
  EXPECT_THAT(refusal({"convert", "in.bvh", "out.bvh", "--to", "retarget-bvh", "--skeleton", "skeleton.yml"}),
              HasSubstr("from 0 to 30"));
}

TEST_F(Sets, AGapInATrcIsBridgedAndTold) {
  const std::string trc = two_markers_trc;
  for (const std::string& saved : {trc, replaced_everywhere(trc, "\t", ",")}) {
    write("a.trc", saved);
    EXPECT_EQ(audit().only("tensor.reading").message, "1 sample of Toe had no value, filled in by straight lines");
    EXPECT_NEAR(ask({"sample", "a.trc", "--frames", "1"}).number("/nodes/1/positions/0/0"), 12, 1e-3);
  }
}

TEST_F(Sets, AC3dOfWholeNumbersIsScaled) {
  const std::string bytes = two_markers_c3d();
  write("a.c3d", bytes);
  const Answer sample = ask({"sample", "a.c3d", "--frames", "1"});
  EXPECT_EQ(sample.at("/nodes/1/name"), "Toe");
  EXPECT_NEAR(sample.number("/nodes/1/positions/0/2"), -30, 1e-3);
  write("a.c3d", bytes.substr(0, 1044));
  EXPECT_EQ(audit().only("tensor.syntax").message, "it is cut short: it has 1 of its 2 frames");
}

}  // namespace
}  // namespace animaudit::test
