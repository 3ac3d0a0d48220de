#include <gmock/gmock.h>

#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Baseline : public testing::Test, protected Project {
 protected:
  Baseline() {
    write("clips/a.bvh", popping(70));
    write("other/b.bvh", popping(80));
    configure("fail_on = 'warning'\nbaseline = 'known.jsonl'");
    ask({"check", "--write-baseline", "known.jsonl"});
  }
};

TEST_F(Baseline, PassesWhatItKnowsWhereverItMoved) {
  EXPECT_EQ(audit().at("/summary/baselined"), "2");
  write("clips/a.bvh", popping(60, 40));
  EXPECT_EQ(audit().status, 0);
  EXPECT_EQ(audit({"check", "--no-baseline"}).of("motion.pop").size(), 2U);
}

TEST_F(Baseline, TakesAWholeNumberWithAPointAndNamesWhatIsNoNumber) {
  const std::string whole = read("known.jsonl");
  write("known.jsonl", replaced(whole, R"("frames": 2)", R"("frames": 2.0)"));
  EXPECT_EQ(audit().status, 0);
  write("known.jsonl", replaced(whole, R"("limit": 45)", R"("limit": "N/A")"));
  EXPECT_THAT(refusal({"check"}), HasSubstr(R"("N/A" where a number is expected)"));
}

TEST_F(Baseline, FailsWhatIsWorseOrNew) {
  write("clips/a.bvh", popping(75));
  EXPECT_THAT(audit().only("motion.pop").message, HasSubstr("the baseline has it at 70"));
  EXPECT_THAT(audit().of("baseline.stale"), IsEmpty());

  motion::Motion twice = popping(70);
  fixtures::turn(twice, "Head", {5, 5}, 50);
  write("clips/a.bvh", twice);
  EXPECT_EQ(audit().only("motion.pop").first_frame, 5);
}

TEST_F(Baseline, FailsAFaultThatLastsLonger) {
  const auto buzzing = [&](std::size_t last) {
    motion::Motion clip = fixtures::wave();
    fixtures::buzz(clip, "Head", {10, last}, 4);
    write("clips/a.bvh", clip);
  };
  buzzing(25);
  ask({"check", "--write-baseline", "known.jsonl"});
  buzzing(50);
  EXPECT_THAT(audit().rules(), ElementsAre("motion.jitter"));
}

TEST_F(Baseline, SurvivesARenameButNotACopy) {
  write("clips/copy.bvh", read("clips/a.bvh"));
  EXPECT_EQ(audit().only("motion.pop").path, "clips/copy.bvh");
  write("clips/a.bvh", read("clips/a.bvh") + "\n");
  EXPECT_EQ(audit().only("motion.pop").path, "clips/copy.bvh") << "an edit of the original is no rename";
  remove("clips/a.bvh");
  write("clips/twin.bvh", read("clips/copy.bvh"));
  EXPECT_EQ(audit().status, 1) << "one line accepts one finding";
  remove("clips/twin.bvh");
  EXPECT_EQ(audit().status, 0);
  EXPECT_THAT(audit().of("baseline.stale"), IsEmpty());
  ask({"check", "--prune-baseline"});
  EXPECT_THAT(read("known.jsonl"), HasSubstr("clips/copy.bvh"));
  EXPECT_THAT(read("known.jsonl"), Not(HasSubstr("clips/a.bvh")));
}

TEST_F(Baseline, SurvivesASwapOfNames) {
  const std::string first = read("clips/a.bvh");
  write("clips/a.bvh", read("other/b.bvh"));
  write("other/b.bvh", first);
  EXPECT_EQ(audit().status, 0);
}

TEST_F(Baseline, FailsWhenTheLimitComesFromTheFileAndMovesAway) {
  const std::string clip = fixtures::to_bvh(fixtures::walk(8));
  write("clips/a.bvh", replaced(clip, "Frames: 8", "Frames: 9"));
  ask({"check", "--write-baseline", "known.jsonl"});
  write("clips/a.bvh", replaced(clip, "Frames: 8", "Frames: 800"));
  EXPECT_THAT(audit().rules(), ElementsAre("bvh.frame-count"));
}

TEST_F(Baseline, SurvivesARenameAndAnotherLineEnding) {
  write("clips/a.bvh", popping(75.25));
  ask({"check", "--write-baseline", "known.jsonl"});
  write("moved/c.bvh", replaced_everywhere(read("clips/a.bvh"), "\n", "\r\n"));
  remove("clips/a.bvh");
  EXPECT_EQ(audit().status, 0);
  write("moved/c.bvh", popping(60));
  EXPECT_EQ(audit().status, 1) << "another asset must not inherit the lines of one that was deleted";
}

TEST_F(Baseline, PruningLocksInGainsAndAddsNothing) {
  write("clips/a.bvh", popping(60));
  write("other/b.bvh", fixtures::wave());
  write("other/new.bvh", popping(90));
  EXPECT_THAT(audit().only("baseline.stale").message, HasSubstr("other/b.bvh"));
  EXPECT_EQ(run({"check", "--prune-baseline"}).status, 1);
  EXPECT_THAT(read("known.jsonl"), Not(HasSubstr("other/")));
  write("clips/a.bvh", popping(70));
  EXPECT_EQ(audit({"check", "clips"}).status, 1);
}

TEST_F(Baseline, APartialRunRemovesNothing) {
  write("clips/a.bvh", fixtures::wave());
  const std::string before = read("known.jsonl");
  for (const Names& narrowing : {Names{"clips"},
                                 {"clips/a.bvh"},
                                 {"--select", "motion"},
                                 {"--profile", "release"},
                                 {"--shard", "1/1"},
                                 {"--changed", "clips/a.bvh"}}) {
    Names command{"check"};
    command.insert(command.end(), narrowing.begin(), narrowing.end());
    EXPECT_THAT(audit(command).of("baseline.stale"), IsEmpty()) << narrowing.front();
    command.emplace_back("--prune-baseline");
    EXPECT_EQ(run(command).status, 2) << narrowing.front();
  }
  ask({"check", "clips", "--write-baseline", "known.jsonl"});
  EXPECT_EQ(read("known.jsonl"), before);
}

TEST_F(Baseline, NeverAcceptsAPointerNorDropsItsLines) {
  const std::string before = read("known.jsonl");
  write("clips/a.bvh", "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 9\n");
  EXPECT_THAT(refusal({"check", "--write-baseline", "known.jsonl"}), HasSubstr("git lfs pull"));
  EXPECT_EQ(run({"check", "--prune-baseline"}).status, 1);
  EXPECT_EQ(read("known.jsonl"), before);
}

TEST_F(Baseline, DamageIsNamedAndOtherFilesAreSafe) {
  const std::string whole = read("known.jsonl");
  write("known.jsonl", whole + "<<<<<<< HEAD\n");
  EXPECT_THAT(refusal({"check"}), HasSubstr("known.jsonl:4: the baseline cannot be read: a merge conflict"));
  ask({"check", "--write-baseline", "known.jsonl"});
  EXPECT_EQ(read("known.jsonl"), whole);
  write("known.jsonl", replaced(whole, "\"version\": 1", "\"version\": 2"));
  EXPECT_THAT(refusal({"check", "--write-baseline", "known.jsonl"}), HasSubstr("version 2"));
  EXPECT_THAT(refusal({"check", "--write-baseline", "animaudit.toml"}), HasSubstr("is no baseline"));
  EXPECT_THAT(refusal({"check", "--baseline", "none.jsonl"}), HasSubstr("does not exist"));
  EXPECT_THAT(refusal({"check", "--report", "json=known.jsonl"}), HasSubstr("never written over"));
}

TEST(Waiver, ApprovesOneBreakingChangeUntilItExpires) {
  const Project project;
  project.write("old/pet.riv", to_riv(pet()));
  project.write("new/pet.riv", pet_renaming("happy", "jolly"));
  const auto waive = [&](const std::string& rest) {
    project.configure("[[waiver]]\nrule = 'rive.breaking'\npath = 'pet.riv'\nreason = 'renamed in 4.2'\n" + rest);
    return project.audit({"diff", "old", "new", "--select", "rive.breaking,waiver"});
  };
  EXPECT_EQ(waive("subject = '*happy'\nexpires = 2999-01-01").at("/accepted/0/reason"), "renamed in 4.2");
  EXPECT_EQ(waive("subject = '*happy'").status, 0);
  EXPECT_THAT(waive("subject = '*blink'").rules(), ElementsAre("rive.breaking"));
  EXPECT_THAT(waive("expires = 2020-01-01").rules(), testing::UnorderedElementsAre("rive.breaking", "waiver.expired"));
  waive("");
  EXPECT_THAT(project.audit().of("waiver.unused"), IsEmpty()) << "only a diff runs that rule here";
}

TEST(Waiver, NeedsAReasonAndARealDate) {
  const Project project;
  project.configure("[[waiver]]\nrule = 'motion.pop'\npath = 'a.bvh'");
  EXPECT_THAT(project.refusal({"check"}), HasSubstr("'reason'"));
  project.configure("[[waiver]]\nrule = 'motion.pop'\npath = 'a.bvh'\nreason = 'x'\nexpires = '01/02/2027'");
  EXPECT_THAT(project.refusal({"check"}), HasSubstr("animaudit.toml:5: 'expires' must be a date"));
}

TEST_F(Baseline, IsReadWithAnyLineEndsAndAfterBeingJoined) {
  const std::string whole = read("known.jsonl");
  for (const std::string& saved : {replaced_everywhere(whole, "\n", "\r"),
                                   replaced_everywhere(whole, "\n", "\r\n\xEF\xBB\xBF") +
                                       R"({"format": "animaudit baseline", "version": 1.0, "profile": "default"})"}) {
    write("known.jsonl", saved);
    EXPECT_THAT(audit().rules(), testing::IsEmpty());
  }
}

TEST_F(Baseline, KnowsAJointWhoseNameLooksLikeAnEscape) {
  write("clips/a.bvh", replaced(fixtures::to_bvh(popping(70)), "Head", R"(Head\xff)"));
  ask({"check", "--write-baseline", "known.jsonl"});
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_EQ(audit().at("/summary/baselined"), "2");
}

TEST_F(Baseline, ALineOfTheWrongFormIsNamed) {
  const std::string whole = read("known.jsonl");
  const std::string start = R"({"path": "a.bvh", "rule": "motion.pop", "severity": "warning", )";
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"[1]", "it has [1] where an object is expected"},
           {start, "the line is not JSON"},
           {R"({"path": "a.bvh"})", "it needs a \"rule\""},
           {start + R"("clip": 3})", "it has 3 where text is expected"},
           {start + R"("measured": "much"})", "it has \"much\" where a number is expected"},
           {start + R"("frames": -1})", "it has -1 where a whole number is expected"},
           {start + R"("parts": {"Head": [1]}})", "it has [1] where a size with its frames is expected"}}) {
    write("known.jsonl", whole + line);
    EXPECT_THAT(refusal({"check"}), HasSubstr("known.jsonl:4: the baseline cannot be read: " + cause));
  }
}

}  // namespace
}  // namespace animaudit::test
