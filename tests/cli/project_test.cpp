#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/support/project.hpp"
#include "tests/support/rive_project.hpp"

namespace animaudit::test {
namespace {

using fixtures::walk;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

motion::Motion twitch() {
  motion::Motion clip = fixtures::wave();
  fixtures::turn(clip, "Neck", {20, 20}, 70);
  return clip;
}

class Discovery : public testing::Test, protected Project {};
class Gate : public testing::Test, protected Project {};
class Config : public testing::Test, protected Project {};

TEST_F(Discovery, FindsAnyLetterCaseAndSkipsToolFolders) {
  for (const char* name : {"A.BVH", "out/b.Bvh", ".git/c.bvh", "node_modules/d.bvh", "x/build/e.bvh", "._A.BVH"})
    write(name, walk(1));
  write("x/Makefile", "all:");
  EXPECT_THAT(audit().paths(), ElementsAre("A.BVH", "out/b.Bvh"));
  EXPECT_THAT(audit({"check", "./x/build/"}).paths(), ElementsAre("x/build/e.bvh"));
}

TEST_F(Discovery, SurvivesLinkLoopsAndAuditsEachFileOnce) {
  write("clips/a.bvh", walk(1));
  link("clips/up", "..");
  link("again", "clips");
  EXPECT_THAT(audit({"check", ".", "clips", path("clips/a.bvh")}).paths(), ElementsAre("clips/a.bvh"));
}

TEST_F(Discovery, HonoursExcludeUnlessTheFolderIsNamed) {
  write("a.bvh", walk(1));
  write("old/b.bvh", walk(1));
  configure("exclude = ['old']");
  EXPECT_THAT(audit().paths(), ElementsAre("a.bvh"));
  EXPECT_THAT(audit({"check", "old"}).paths(), ElementsAre("old/b.bvh"));
}

TEST_F(Discovery, AReportDoesNotDependOnHowDeepTheProjectLies) {
  for (const char* folder : {"a", "b/c/d"}) write(std::string(folder) + "/pet.riv", to_riv(pet()));
  const Names check{"check", "--format", "json"};
  EXPECT_EQ(run_animaudit(check, path("a")).out, run_animaudit(check, path("b/c/d")).out);
}

TEST_F(Discovery, APipeCostsOneFindingAndNoWait) {
  write("a.bvh", walk(1));
  ASSERT_EQ(mkfifo(path("b.bvh").c_str(), 0600), 0);
  EXPECT_EQ(audit().only("file.unreadable").path, "b.bvh");
}

TEST_F(Gate, NeverPassesOnNothing) {
  EXPECT_THAT(refusal({"check", "absent"}), HasSubstr("absent does not exist"));
  EXPECT_THAT(refusal({"check"}), HasSubstr("found no asset"));
  write("a.usdc", "PXR-USDC");
  EXPECT_THAT(refusal({"check"}), HasSubstr("found no asset"));
  write("a.bvh", walk(1));
  EXPECT_THAT(refusal({"check", "--select", "motion.pop", "--ignore", "motion"}), HasSubstr("no rule ran"));
}

TEST_F(Gate, AWarningFailsOnlyWhenAsked) {
  write("a.bvh", twitch());
  EXPECT_EQ(audit().status, 0);
  EXPECT_EQ(audit({"check", "--fail-on", "warning"}).status, 1);
  EXPECT_EQ(audit({"check", "--fail-on", "warning", "--ignore", "motion.pop"}).status, 0);
}

TEST_F(Gate, ABrokenFileFailsWhateverIsSelected) {
  write("a.bvh", "HIERARCHY\n");
  EXPECT_THAT(audit({"check", "--select", "motion"}).rules(), ElementsAre("bvh.syntax"));
}

TEST_F(Gate, OutputIsTheSameForAnyJobs) {
  for (std::size_t i = 0; i < 20; ++i) write(std::to_string(i) + ".bvh", i % 3 == 0 ? twitch() : walk(i));
  EXPECT_EQ(audit({"check", "--jobs", "1"}).json, audit({"check", "--jobs", "7"}).json);
}

TEST_F(Gate, SlipsOnTheCommandLineAreNamed) {
  EXPECT_THAT(refusal({"chekc"}), HasSubstr("did you mean 'check'"));
  EXPECT_THAT(refusal({"check", "--select", "motion.jiter"}), HasSubstr("did you mean 'motion.jitter'"));
  EXPECT_THAT(refusal({"check", "--format", "yaml"}), HasSubstr("yaml"));
  EXPECT_THAT(refusal({"check", "--report", "out.xml"}), HasSubstr("FORMAT=FILE"));
  EXPECT_THAT(refusal({"explain", "motion.pops"}), HasSubstr("did you mean 'motion.pop'"));
}

TEST_F(Config, ASlipIsRefusedAtItsLineWithASuggestion) {
  const auto complaint = [&](const std::string& toml) {
    configure("\n" + toml);
    return refusal({"check"});
  };
  EXPECT_THAT(complaint("exlude = []"), AllOf(HasSubstr("animaudit.toml:2"), HasSubstr("did you mean 'exclude'")));
  EXPECT_THAT(complaint("rules.'motion.popp' = 'off'"), HasSubstr("did you mean 'motion.pop'"));
  EXPECT_THAT(complaint("rules.motion.pop.max_trun = 3"), HasSubstr("did you mean 'max_turn'"));
  EXPECT_THAT(complaint("rules.motion.pop.max_turn = -1"), HasSubstr("max_turn"));
  EXPECT_THAT(complaint("rules.motion.pop = 'fatal'"), HasSubstr("unknown severity"));
  EXPECT_THAT(complaint("paths = [1"), HasSubstr("animaudit.toml:2"));
  EXPECT_THAT(complaint("version = 2"), HasSubstr("version 1"));
}

TEST_F(Config, LaterOverridesWinByPathAndByClip) {
  for (const char* name : {"a.bvh", "hero/b.bvh", "hero/snap.bvh"}) write(name, twitch());
  configure(R"([[override]]
paths = ["hero"]
rules."motion.pop" = "error"
[[override]]
clips = ["sn*"]
rules."motion.pop".max_turn = 90
)");
  const Audit result = audit({"check", "--ignore", "dataset,clip"});
  EXPECT_THAT(result.each("/findings", "/path"), ElementsAre("a.bvh", "hero/b.bvh"));
  EXPECT_THAT(result.each("/findings", "/severity"), ElementsAre("warning", "error"));
}

TEST_F(Config, IsFoundUpwardAndPathsFollowTheWorkingDirectory) {
  write("a.bvh", twitch());
  write("sub/b.bvh", twitch());
  configure("rules.motion.pop = 'error'");
  const Finished done = run_animaudit({"check", "--format", "json"}, path("sub"));
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT((Answer{0, done.out}.each("/assets", "/path")), ElementsAre("../a.bvh", "b.bvh"));
}

TEST_F(Config, AContractThatCannotBeEvaluatedIsAnError) {
  write("a.bvh", walk());
  configure("rules.skeleton.topology.reference = 'gone.bvh'\nrules.motion.pose-limits.joints.Nek.x = [0, 1]");
  const Audit result = audit();
  EXPECT_THAT(result.only("skeleton.topology").message, HasSubstr("gone.bvh does not exist"));
  EXPECT_THAT(result.only("motion.pose-limits").message, HasSubstr("did you mean 'Neck'"));
}

TEST_F(Config, APairIsComparedWhenEitherHalfIsAudited) {
  write("raw/x/a.bvh", fixtures::wave());
  write("out/x/a.bvh", twitch());
  configure("[[pair]]\ncontract = 'round-trip'\nold = 'raw/**/*.bvh'\nnew = 'out/**/*.bvh'");
  for (const char* audited : {".", "raw", "out"})
    EXPECT_EQ(audit({"check", audited}).only("bvh.round-trip").path, "out/x/a.bvh");
}

TEST_F(Config, InitKeepsAnExistingFile) {
  configure("# mine");
  EXPECT_THAT(refusal({"init"}), HasSubstr("--force"));
  EXPECT_EQ(read("animaudit.toml"), "# mine");
  write("a.bvh", walk());
  EXPECT_THAT(audit().rules(), IsEmpty());
}

}  // namespace
}  // namespace animaudit::test
