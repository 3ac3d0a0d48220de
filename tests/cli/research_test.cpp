#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"

// Pickles, the layouts of research code, and the verdict on two versions of a model.
namespace animaudit::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Research : public testing::Test, protected Repository {
 protected:
  void make(const std::string& part) const {
    shell("/usr/bin/python3 '" + in_checkout("tests/runtime/research.py") + "' " + part);
  }
  Names verdict_on(const std::string& version) const {
    return audit({"diff", "old", version, "--contract", "quality"}).messages("quality.regression");
  }
};

TEST_F(Research, EveryContainerGivesTheSameMotion) {
  make("containers");
  const std::string due = ask({"sample", "plain.npz", "--frames", "0,40"}).at("/nodes");
  const Audit all = audit({"check", "same"});
  EXPECT_THAT(all.rules(), IsEmpty());
  EXPECT_EQ(all.paths().size(), 16U);
  for (const std::string& file : all.paths()) {
    EXPECT_EQ(ask({"sample", file, "--frames", "0,40"}).at("/nodes"), due) << file;
    write(file, read(file).substr(0, read(file).size() / 2));
  }
  EXPECT_EQ(audit({"check", "same"}).of("tensor.syntax").size(), 16U);
}

TEST_F(Research, ASearchFindsATupleInTheOldestProtocols) {
  make("containers");
  EXPECT_THAT(audit({"check", "tuples"}).each("/assets", "/metrics/frames"), ElementsAre("60", "60", "60", "60"));
}

TEST_F(Research, ASearchFindsMotionThatBeginsAsSomethingElse) {
  make("containers");
  const Audit found = audit({"check", "search"});
  EXPECT_THAT(found.paths(), ElementsAre("search/class.pkl", "search/masked.pkl", "search/tracked.pkl"));
  EXPECT_THAT(found.each("/assets", "/metrics/frames"), ElementsAre("60", "60", "60"));
}

TEST_F(Research, FramesThatAreLeftOutAreNamed) {
  make("layouts");
  EXPECT_THAT(audit({"check", "no-camera.pkl"}).messages("tensor.reading"), Contains(HasSubstr("img/19.jpg")));
  EXPECT_THAT(audit({"check", "lost.pkl"}).messages("tensor.reading"), Contains(HasSubstr("before frame 20")));
  EXPECT_THAT(run({"sample", "lost.pkl", "--animation", "run", "--frames", "0"}).err, HasSubstr("no clip 'run'"));
}

TEST_F(Research, AnUnknownObjectIsComparedAndNeverRun) {
  make("containers");
  EXPECT_EQ(audit({"check", "trap.pkl"}).number("/assets/0/metrics/frames"), 60);
  EXPECT_FALSE(std::filesystem::exists(path("sprung")));
  EXPECT_THAT(audit({"diff", "trap.pkl", "other-trap.pkl"}).only("golden.structure").message,
              HasSubstr("extra/(arguments)"));
}

TEST_F(Research, OtherDataIsQuietAndAWrongGuessIsCounted) {
  make("containers");
  EXPECT_THAT(audit({"check", "weights.pkl", "vocabulary.pkl"}).findings, IsEmpty());
  const Audit latent = audit({"check", "latent.pkl"});
  EXPECT_THAT(latent.rules(), IsEmpty());
  EXPECT_EQ(latent.number("/summary/not_checked"), 1);
}

TEST_F(Research, SharedReferencesHaveALimit) {
  make("containers");
  EXPECT_EQ(audit({"check", "circle.pkl"}).number("/assets/0/metrics/frames"), 60);
  EXPECT_THAT(audit({"check", "bomb.pkl"}).only("file.limit").message, HasSubstr("again and again"));
}

TEST_F(Research, EachTrackIsAClipForEveryCommand) {
  make("layouts");
  const Audit wham = audit({"check", "wham.pkl", "--select", "motion.pop,motion.floor"});
  EXPECT_THAT(wham.each("/findings", "/clip"), ElementsAre("7"));
  EXPECT_THAT(audit({"check", "wham.pkl"}).only("tensor.reading").message, HasSubstr("30 fps was assumed"));
  EXPECT_EQ(run({"convert", "wham.pkl", "a.bvh", "--to", "bvh", "--animation", "7"}).status, 0);
  EXPECT_THAT(audit({"check", "a.bvh"}).rules(), Contains("motion.pop"));
  EXPECT_EQ(ask({"inspect", "people.pkl", "--json"}).at("/clip_names"), R"(["track 1","track 2 from frame 5"])");
  EXPECT_NEAR(ask({"sample", "people.pkl", "--animation", "track 1", "--frames", "7"}).number("/nodes/0/positions/0/0"),
              1 - 0.0018, 1e-5);
  EXPECT_EQ(audit({"check", "people.pkl"}).of("motion.placement").size(), 2U);
  EXPECT_EQ(audit({"check", "robot.pkl"}).only("motion.pop").subject, "dof0");
}

TEST_F(Research, NoClipHidesInOrBesideAnother) {
  make("layouts");
  const Audit nested = audit({"check", "nested.pkl", "--select", "tensor.reading"});
  EXPECT_THAT(nested.messages("tensor.reading"), ElementsAre(HasSubstr("other/theta")));
  EXPECT_THAT(audit({"check", "nested.pkl", "--select", "motion.pop"}).each("/findings", "/clip"),
              ElementsAre("1 (2)", "1/refined"));
  EXPECT_THAT(audit({"check", "batch.npz", "--select", "motion.pop"}).each("/findings", "/clip"), ElementsAre("#1"));
}

TEST_F(Research, AGoldenOfManyClipsSeesOneValue) {
  make("layouts");
  configure("paths = ['wham.pkl']\n[golden]");
  ASSERT_EQ(run({"bless"}).status, 0);
  EXPECT_EQ(audit().status, 0);
  shell(
      "/usr/bin/python3 -c \"import joblib; a = joblib.load('wham.pkl'); a[7]['pose_world'][3, 5] = 1; "
      "joblib.dump(a, 'wham.pkl')\"");
  EXPECT_THAT(audit().only("golden.pose").message, HasSubstr("7/pose_world"));
}

TEST_F(Research, TheConfigurationDescribesAnotherLayout) {
  make("layouts");
  EXPECT_EQ(audit({"check", "own.pkl"}).number("/summary/not_checked"), 1);
  configure("[rules.tensor.shape]\nform = 'amass'\nkeys = {poses = 'theta', trans = 'root'}\ntranslation = 'pelvis'");
  EXPECT_THAT(audit({"check", "own.pkl", "--select", "motion.pop"}).each("/findings", "/clip"), ElementsAre("b"));
  EXPECT_NEAR(ask({"sample", "own.pkl", "--frames", "0"}).number("/nodes/0/positions/0/1"), 1.1533, 1e-5);
}

TEST_F(Research, ABodyThatIsOutOfPlaceIsNamed) {
  make("layouts");
  const auto message = [&](const char* file, const char* rule) { return audit({"check", file}).only(rule).message; };
  EXPECT_THAT(message("sunk.npz", "motion.floor"), HasSubstr("under the floor"));
  EXPECT_THAT(message("floating.npz", "motion.floor"), HasSubstr("no nearer to the floor"));
  EXPECT_THAT(message("camera.npz", "motion.placement"), HasSubstr("upside down"));
  EXPECT_THAT(message("gliding.npz", "motion.frozen"), HasSubstr("in its rest pose"));
  EXPECT_THAT(message("spike.npz", "motion.pop"), HasSubstr("right_elbow turns 9°"));
  EXPECT_THAT(audit({"check", "stutter.npz"}).messages("motion.pop"),
              Contains(HasSubstr("48 of its 60 frames repeat")));
}

TEST_F(Research, TheVerdictWeighsTheClipsAndForgivesNoRuin) {
  make("versions");
  EXPECT_THAT(verdict_on("mixed"), IsEmpty());
  EXPECT_THAT(verdict_on("ruined"), Contains(AllOf(HasSubstr("is ruined"), HasSubstr("jitter"))));
  EXPECT_THAT(verdict_on("statue"), Contains(HasSubstr("the mean of motion_left_arm")));
  EXPECT_THAT(verdict_on("alike"), Contains(HasSubstr("the mean of variety")));
  EXPECT_THAT(verdict_on("short"), AllOf(Contains(HasSubstr("its length went from 1.97")),
                                         Contains(HasSubstr("could be measured on the old side"))));
  EXPECT_THAT(verdict_on("head"), Contains(HasSubstr("motion.anatomy")));
  EXPECT_THAT(verdict_on("slow"), Contains(HasSubstr("at 10 fps")));
  EXPECT_EQ(audit({"diff", "broken", "old", "--contract", "quality"}).status, 0);
  EXPECT_THAT(audit({"diff", "broken", "upturned", "--contract", "quality"}).messages("motion.placement"),
              ElementsAre(HasSubstr("is upside down")));
  EXPECT_EQ(audit({"diff", "old", "broken", "--contract", "quality"}).status, 1);
  std::filesystem::remove(path("mixed/3.npz"));
  EXPECT_EQ(audit({"diff", "old", "mixed", "--contract", "quality"}).status, 1);
}

TEST_F(Research, MarkersHaveFeetAndNoAngles) {
  make("markers");
  const Audit glide = audit({"check", "glide.c3d"});
  EXPECT_EQ(glide.number("/assets/0/metrics/joints"), 7);
  EXPECT_THAT(glide.rules(), ElementsAre("motion.foot-slide"));
  EXPECT_THAT(audit({"check", "stuck.c3d"}).only("tensor.markers").message, HasSubstr("CLAV is stuck"));
  EXPECT_THAT(audit({"check", "legs.c3d"}).only("tensor.markers").message, HasSubstr("is stuck"));
  EXPECT_THAT(audit({"check", "flicker.c3d"}).only("tensor.markers").message,
              HasSubstr("LKNE is lost for 1.8 s in all"));
}

TEST_F(Research, AMotPlaysItsPelvisAndItsAngles) {
  const std::string mot =
      "Coordinates\nnRows=2\t\t\ninDegrees=yes\nendheader\ntime\tpelvis_tx\tknee_angle_r\n0\t1\t10\n0.02\t2\t20\n";
  write("a.mot", mot);
  write("b.mot", replaced_everywhere(replaced_everywhere(replaced(mot, "\t20", "\t25"), "\n", "\r\n"), "\t", ","));
  EXPECT_EQ(audit({"check", "a.mot"}).number("/assets/0/metrics/fps"), 50);
  EXPECT_EQ(ask({"sample", "a.mot", "--frames", "1"}).number("/nodes/0/positions/0/0"), 2);
  EXPECT_THAT(audit({"diff", "a.mot", "b.mot"}).only("golden.pose").message, HasSubstr("knee_angle_r is turned by 5°"));
  write("a.mot", replaced(mot, "nRows=2", "nRows=3"));
  EXPECT_THAT(audit({"check", "a.mot"}).only("tensor.reading").message, HasSubstr("2 of its 3 rows"));
  write("a.mot", mot.substr(0, mot.size() - 4));
  EXPECT_THAT(audit({"check", "a.mot"}).only("tensor.syntax").message, HasSubstr("2 of its 3 values"));
}

TEST_F(Research, FeetAreFoundWithoutTheirNames) {
  motion::Motion clip = fixtures::wave();
  fixtures::shift(clip, {20, 30}, {0, -15, 0});
  write("a.bvh", replaced_everywhere(replaced_everywhere(fixtures::to_bvh(clip), "Foot", "Pied"), "Toe", "Orteil"));
  EXPECT_THAT(audit({"check", "a.bvh"}).only("motion.floor").message, HasSubstr("under the floor"));
}

TEST_F(Research, OldGoldensOfArraysStillAgree) {
  shell("cp -r '" + in_checkout("tests/stored/0.2-arrays") + "/.' .");
  const Audit then = audit({"check", "--select", "golden"});
  EXPECT_THAT(then.rules(), IsEmpty());
  EXPECT_EQ(then.paths().size(), 2U);
  shell(
      "/usr/bin/python3 -c \"import numpy; a = dict(numpy.load('smpl.npz', allow_pickle=True)); a['trans'][:, 1] += "
      "0.2233; "
      "numpy.savez('smpl', **a)\"");
  EXPECT_THAT(audit({"check", "--select", "golden"}).rules(), ElementsAre("golden.pose"));
}

}  // namespace
}  // namespace animaudit::test
