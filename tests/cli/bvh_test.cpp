#include <gmock/gmock.h>

#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string arm = R"(HIERARCHY
ROOT base
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT tip
  {
    OFFSET 10 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 5 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
1 2 3 90 0 0 0 0 0
)";

class Bvh : public testing::Test, protected Project {};

TEST_F(Bvh, SampleGivesWorldPositions) {
  write("a.bvh", arm);
  const Answer poses = ask({"sample", "a.bvh", "--frames", "1"});
  EXPECT_THAT(poses.each("/nodes", "/name"), ElementsAre("base", "tip"));
  EXPECT_NEAR(poses.number("/nodes/1/positions/0/0"), 1, 1e-5);
  EXPECT_NEAR(poses.number("/nodes/1/positions/0/1"), 12, 1e-5);
  EXPECT_THAT(refusal({"sample", "a.bvh", "--frames", "2"}), HasSubstr("frame 2"));
}

TEST_F(Bvh, EveryDialectIsTheSameMotion) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : arm) utf16 += {c, '\0'};
  write("plain.bvh", arm);
  for (const std::string& dialect :
       {utf16, "\xEF\xBB\xBF" + arm, "Take 1\n" + arm, arm.substr(0, arm.size() - 1),
        replaced_everywhere(arm, "\n", "\r\n"), replaced_everywhere(arm, "\n", "\r"),
        replaced_everywhere(arm, "\n", " \n\n"), replaced_everywhere(arm, " ", "\t"),
        replaced(arm, "base\n{", "base {"), replaced(arm, "End Site", "End site"), replaced(arm, "ROOT", "JOINT"),
        replaced(arm, "3 90", "+3. 9.0D+01"), replaced(replaced(arm, "3 90 ", "3\n90 "), "0.5\n0 0 ", "0.5\n0 0\n")}) {
    write("dialect.bvh", dialect);
    EXPECT_THAT(audit({"diff", "plain.bvh", "dialect.bvh"}).rules(), IsEmpty()) << dialect;
  }
}

TEST_F(Bvh, ADecimalCommaIsNamedAtItsLine) {
  write("a.bvh", replaced(arm, "1 2 3", "1,5 2 3"));
  const Found found = audit().only("bvh.syntax");
  EXPECT_EQ(found.line, 20);
  EXPECT_THAT(found.message, HasSubstr("comma"));
}

TEST_F(Bvh, ANoBreakSpaceIsNamed) {
  for (const std::string& text : {replaced(arm, "1 2 3", "1\u00A02 3"), replaced(arm, "CHANNELS ", "CHANNELS\u00A0")}) {
    write("a.bvh", text);
    EXPECT_THAT(audit().only("bvh.syntax").message, HasSubstr("no-break space"));
  }
}

TEST_F(Bvh, EveryCutOfAFileIsOneAssetThatFails) {
  const std::size_t cuts = arm.size() - 2;
  for (std::size_t size = 0; size < cuts; ++size) write(std::to_string(size) + ".bvh", arm.substr(0, size));
  const Audit result = audit();
  std::set<std::string> failed;
  for (const Found& found : result.findings)
    if (found.severity == "error") failed.insert(found.path);
  EXPECT_EQ(result.paths().size(), cuts);
  EXPECT_EQ(failed.size(), cuts);
}

TEST_F(Bvh, AHugeDeclaredCountIsOnlyAWrongCount) {
  write("a.bvh", replaced(arm, "Frames: 2", "Frames: 4000000000"));
  EXPECT_THAT(audit().rules(), ElementsAre("bvh.frame-count"));
}

TEST_F(Bvh, DeepNestingMeetsTheLimit) {
  std::string deep = "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 0\n";
  for (int i = 0; i < 5000; ++i) deep += "JOINT b\n{\nOFFSET 0 0 0\nCHANNELS 0\n";
  write("a.bvh", deep);
  EXPECT_THAT(audit().rules(), ElementsAre("file.limit"));
}

TEST_F(Bvh, InspectShowsWhatCanBeReadOfADamagedFile) {
  write("a.bvh", replaced(arm, "1 2 3", "1 2"));
  const Answer answer = ask({"inspect", "a.bvh", "--json"});
  EXPECT_EQ(answer.status, 1);
  EXPECT_THAT(answer.each("/joints", "/name"), ElementsAre("base", "tip"));
  EXPECT_EQ(answer.at("/errors/0/rule"), "bvh.channel-count");
}

TEST_F(Bvh, RoundTripWritesAPlainCopyAndOverwritesNothingUnasked) {
  write("a.bvh", "\xEF\xBB\xBF" + arm + "the end\n");
  EXPECT_EQ(ask({"inspect", "a.bvh", "--json", "--round-trip", "b.bvh"}).at("/round_trip/equivalent"), "true");
  EXPECT_THAT(audit({"check", "b.bvh"}).rules(), IsEmpty());
  EXPECT_THAT(refusal({"inspect", "a.bvh", "--round-trip", "b.bvh"}), HasSubstr("--force"));
  link("same.bvh", "a.bvh");
  EXPECT_THAT(refusal({"inspect", "a.bvh", "--round-trip", "same.bvh", "--force"}), HasSubstr("is the input"));
}

TEST_F(Bvh, TheReleaseProfileAddsTheWriterAndDigests) {
  write("a.bvh", arm);
  EXPECT_FALSE(audit().passed.contains("bvh.round-trip"));
  const Audit release = audit({"check", "--profile", "release"});
  EXPECT_TRUE(release.passed.contains("bvh.round-trip"));
  EXPECT_EQ(release.at("/assets/0/sha256"), run_process({"sha256sum", "a.bvh"}, root()).out.substr(0, 64));
}

TEST_F(Bvh, APlantedFaultIsOneFindingAtItsJointAndFrames) {
  motion::Motion clip = fixtures::walk(120);
  fixtures::turn(clip, "LeftArm", {15, 15}, 70);
  fixtures::buzz(clip, "Neck", {60, 79}, 8);
  write("a.bvh", clip);
  const Audit result = audit();
  const Found pop = result.only("motion.pop");
  EXPECT_EQ(std::tie(pop.subject, pop.first_frame, pop.last_frame), std::tuple("LeftArm", 15, 16));
  EXPECT_NEAR(pop.measured, 70, 5);
  const Found jitter = result.only("motion.jitter");
  EXPECT_EQ(jitter.subject, "Neck");
  EXPECT_NEAR(jitter.first_frame, 60, 1);
  EXPECT_NEAR(jitter.last_frame, 79, 1);
}

TEST_F(Bvh, ACleanWalkIsCleanAtAnyRate) {
  for (const int fps : {12, 24, 60, 240})
    write(std::to_string(fps) + ".bvh", fixtures::walk(3 * static_cast<std::size_t>(fps), fps));
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(Bvh, FootRulesSkipWithAReasonWhenThereAreNoFeet) {
  write("a.bvh", arm);
  EXPECT_THAT(audit({"check", "--select", "motion.foot-slide,bvh.syntax"}).at("/assets/0/skipped/0/reason"),
              HasSubstr("feet"));
}

TEST_F(Bvh, AFaultFarIntoALongFileIsAtItsOwnLine) {
  constexpr std::size_t rows = 9000;
  constexpr std::size_t odd_row = 7001;
  constexpr std::size_t header_lines = 18;
  const auto with_row = [&](const std::string& odd, const std::string& ending) {
    std::string text = replaced(arm.substr(0, arm.find("0 0 0 0 0 0")), "Frames: 2", "Frames: " + std::to_string(rows));
    for (std::size_t row = 1; row <= rows; ++row) text += (row == odd_row ? odd : "1.5 2 3 0 0 0 0 0 0") + "\n";
    write("a.bvh", replaced_everywhere(text, "\n", ending));
    return audit();
  };
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    EXPECT_EQ(with_row("1.5 2 3 0 0 0 0 0", ending).only("bvh.channel-count").line, header_lines + odd_row);
    EXPECT_EQ(with_row("1.5 2 3 0 0 0 0 0 x", ending).only("bvh.syntax").line, header_lines + odd_row);
    EXPECT_EQ(with_row("1.5 2 3 0 0 0 0 0 1e99", ending).only("motion.finite").line, header_lines + odd_row);
  }
}

TEST_F(Bvh, FootRulesSkipWhereAFootIsTooFarToCompute) {
  write("a.bvh", replaced(arm, "OFFSET 10 0 0", "OFFSET 1e16 0 0"));
  configure("[rules]\n'motion.foot-slide' = {feet = ['tip']}");
  EXPECT_THAT(audit({"check", "--select", "motion.foot-slide,bvh.syntax"}).at("/assets/0/skipped/0/reason"),
              HasSubstr("too large to compute"));
}

}  // namespace
}  // namespace animaudit::test
