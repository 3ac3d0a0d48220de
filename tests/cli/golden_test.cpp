#include <gmock/gmock.h>

#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using fixtures::walk;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

motion::Motion nodding(double degrees) {
  motion::Motion clip = walk();
  fixtures::turn(clip, "Head", {30, 30}, degrees);
  return clip;
}

class Golden : public testing::Test, protected Project {};
class Diff : public testing::Test, protected Project {};

TEST_F(Golden, IsASmallPartOfItsSourceAndBlessingAgainChangesNothing) {
  write("a.bvh", walk(600));
  bless();
  std::size_t stored = 0;
  for (const std::string& name : files_under("golden")) stored += read("golden/" + name).size();
  EXPECT_LT(stored, read("a.bvh").size() / 10);
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_THAT(run({"bless"}).out, HasSubstr("0 updated, 1 unchanged"));
}

TEST_F(Golden, BlessingCanBeLimitedToPaths) {
  write("a.bvh", walk());
  write("b.bvh", walk());
  bless();
  write("a.bvh", nodding(3));
  write("b.bvh", nodding(3));
  EXPECT_EQ(run({"bless", "a.bvh"}).status, 0);
  EXPECT_EQ(audit().only("golden.pose").path, "b.bvh");
  EXPECT_EQ(files_under("golden").size(), 4U) << "the old poses are gone";
}

TEST_F(Golden, AnAssetWithErrorsIsRefusedUnlessForced) {
  write("a.bvh", replaced(fixtures::to_bvh(walk(8)), "Frames: 8", "Frames: 9"));
  run({"init"});
  const Finished refused = run({"bless"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, HasSubstr("bvh.frame-count"));
  EXPECT_FALSE(has("golden"));
  EXPECT_EQ(run({"bless", "--force"}).status, 0);
  EXPECT_TRUE(has("golden/a.bvh.json"));
}

TEST_F(Golden, FollowsANameThatChangesOnlyInCaseOrUnicodeForm) {
  write("Clips/Caf\u00E9.bvh", walk());
  bless();
  const Names stored = files_under("golden");
  remove("Clips");
  write("clips/cafe\u0301.bvh", walk());
  EXPECT_THAT(audit().rules(), IsEmpty());
  write("clips/cafe\u0301.bvh", nodding(3));
  EXPECT_THAT(audit().rules(), ElementsAre("golden.pose"));
  bless();
  EXPECT_THAT(files_under("golden"), ElementsAre(testing::StartsWith("Clips/Caf\u00E9.bvh."), stored.back()));
  remove("clips/cafe\u0301.bvh");
  EXPECT_THAT(audit({"check", "clips"}).rules(), ElementsAre("golden.missing"));
}

TEST_F(Golden, TwoFilesThatDifferOnlyInCaseHaveOneEach) {
  write("A.bvh", walk());
  bless();
  write("a.bvh", nodding(3));
  EXPECT_EQ(audit().only("golden.new").path, "a.bvh");
  bless();
  EXPECT_EQ(files_under("golden").size(), 4U);
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(Golden, NeedsAConfiguration) { EXPECT_THAT(refusal({"bless"}), HasSubstr("animaudit init")); }

TEST_F(Golden, LosingTheLastAssetFailsAndBlessingDropsOnlyItsGolden) {
  write("a.bvh", walk());
  write("golden/notes.json", "{}");
  bless();
  remove("a.bvh");
  EXPECT_THAT(audit().rules(), ElementsAre("golden.missing"));
  bless();
  EXPECT_THAT(files_under("golden"), ElementsAre("notes.json"));
}

TEST_F(Golden, DamageIsAnErrorThatBlessingMends) {
  write("a.bvh", walk());
  bless();
  for (const std::string& name : files_under("golden")) {
    write("golden/" + name, read("golden/" + name).substr(0, 100));
    EXPECT_THAT(audit().only("golden.structure").message, HasSubstr(name));
    bless();
    EXPECT_THAT(audit().rules(), IsEmpty());
  }
}

TEST_F(Golden, ADestroyedAssetFailsWhateverIsSelectedOrIgnored) {
  write("a.bvh", walk());
  bless();
  write("b.bvh", walk());
  write("a.bvh", read("a.bvh").substr(0, 1000));
  EXPECT_EQ(audit({"check", "a.bvh", "--select", "golden"}).status, 1);
  EXPECT_EQ(audit({"check", "a.bvh", "--ignore", "bvh"}).status, 1);
  EXPECT_EQ(audit({"diff", "b.bvh", "a.bvh", "--ignore", "bvh"}).status, 1);
  configure("rules.motion.frame-rate.fps = 30");
  EXPECT_THAT(audit({"check", "a.bvh", "--ignore", "bvh"}).rules(), ElementsAre("motion.frame-rate"));
}

TEST_F(Golden, IsFoundThroughALinkAndSafeFromReports) {
  write("clips/a.bvh", walk());
  bless();
  link("alias", "clips");
  write("clips/a.bvh", nodding(3));
  EXPECT_EQ(audit({"check", "alias"}).only("golden.pose").path, "alias/a.bvh");
  EXPECT_THAT(refusal({"check", "--report", "json=golden/clips/a.bvh.json"}), HasSubstr("is a golden"));
}

TEST_F(Diff, CallsNothingEquivalentThatItDidNotCompare) {
  write("a.bvh", walk());
  write("b.bvh", nodding(30));
  EXPECT_EQ(audit({"diff", "a.bvh", "b.bvh", "--select", "golden.structure"}).at("/assets/0/change"),
            "partly-compared");
}

TEST_F(Diff, RanksFoldersWorstFirst) {
  for (const char* name : {"gone", "same", "slight", "worse"}) write(std::string("old/") + name + ".bvh", walk());
  write("new/extra.bvh", walk());
  write("new/same.bvh", walk());
  write("new/slight.bvh", nodding(2));
  write("new/worse.bvh", nodding(20));
  const Audit result = audit({"diff", "old", "new"});
  EXPECT_THAT(result.paths(),
              ElementsAre("old/gone.bvh", "new/worse.bvh", "new/slight.bvh", "new/extra.bvh", "new/same.bvh"));
  EXPECT_THAT(result.each("/assets", "/change"), ElementsAre("removed", "changed", "changed", "added", "equivalent"));
  EXPECT_EQ(result.at("/assets/1/worst/subject"), "Head");
  EXPECT_EQ(result.at("/assets/1/worst/worst_frame"), "30");
  EXPECT_NEAR(result.number("/assets/1/worst/measured"), 20, 0.01);
}

TEST_F(Diff, RunsOnlyItsContractAndReportsASideThatCannotBeRead) {
  write("a.bvh", nodding(90));
  write("b.bvh", "");
  EXPECT_THAT(audit({"diff", "a.bvh", "a.bvh"}).rules(), IsEmpty());
  EXPECT_EQ(audit({"diff", "b.bvh", "a.bvh"}).only("file.empty").path, "b.bvh");
  EXPECT_THAT(refusal({"diff", "a.bvh", "."}), HasSubstr("two files, or two folders"));
}

TEST_F(Golden, ADigestHoldsHoweverGitEndsTheLines) {
  const std::string damaged = replaced(fixtures::to_bvh(walk(8)), "Frame Time", "Frame Tim");
  write("a.bvh", damaged);
  configure("baseline = 'known.jsonl'\n[golden]");
  run({"check", "--write-baseline", "known.jsonl"});
  ASSERT_EQ(run({"bless"}).status, 0);
  write("a.bvh", replaced_everywhere(damaged, "\n", "\r\n"));
  EXPECT_THAT(audit().rules(), IsEmpty());
  write("a.bvh", damaged + "more\n");
  EXPECT_THAT(audit().only("golden.structure").message, HasSubstr("has only its digest"));
}

}  // namespace
}  // namespace animaudit::test
