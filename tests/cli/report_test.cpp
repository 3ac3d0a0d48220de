#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "fixtures/catalogue.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* regenerate = "; if the change is meant, run ./dev generate";

class Report : public testing::Test, protected Project {};

TEST(Checkout, ReportsMatchTheirGoldens) {
  for (const std::string format : {"text", "json", "tsv", "junit", "github", "gitlab", "markdown", "metrics"})
    EXPECT_EQ(
        run_animaudit({"check", "fixtures/flawed", "--ignore", "golden", "--format", format}, in_checkout(".")).out,
        read_bytes(in_checkout("golden/reports/flawed." + format)))
        << format << regenerate;
}

TEST(Checkout, TheDemoPassesWithItsGoldens) {
  const Finished done = run_animaudit({"check", "fixtures/demo", "--fail-on", "warning"}, in_checkout("."));
  EXPECT_EQ(done.status, 0) << done.out << done.err;
}

TEST(Checkout, FixturesAreWhatTheirMakerWrites) {
  for (const auto& [name, bytes] : fixtures::catalogue())
    EXPECT_TRUE(read_bytes(in_checkout("fixtures/" + name)) == bytes) << name << regenerate;
}

TEST(Checkout, TheRuleReferenceIsCurrent) {
  EXPECT_EQ(run_animaudit({"rules", "--format", "markdown"}, "/").out, read_bytes(in_checkout("docs/rules.md")))
      << regenerate;
}

TEST(Checkout, TheFlagReferenceIsCurrent) {
  EXPECT_EQ(run_animaudit({"--reference"}, "/").out, read_bytes(in_checkout("docs/flags.md"))) << regenerate;
}

TEST_F(Report, ALongOneIsWholeOnTheScreenAndInAFile) {
  constexpr std::size_t files = 800;
  for (std::size_t i = 0; i < files; ++i) write(std::to_string(i) + ".bvh", "");
  const std::string printed = run({"check", "--format", "json", "--report", "json=all.json"}).out;
  EXPECT_GT(printed.size(), 200'000U);
  EXPECT_TRUE(printed == read("all.json"));
  EXPECT_EQ(audit().rules().size(), files);
}

TEST_F(Report, SeveralComeFromOneRun) {
  write("a.bvh", "");
  EXPECT_THAT(run({"check", "--report", "json=out/a.json", "--report", "tsv=out/a.tsv"}).out, HasSubstr("Failed."));
  EXPECT_EQ(read("out/a.json"), audit().json);
  EXPECT_EQ(read("out/a.tsv"), run({"check", "--format", "tsv"}).out);
}

TEST_F(Report, IsNeverWrittenOverAnInput) {
  write("a.bvh", fixtures::walk(1));
  configure("# mine");
  EXPECT_THAT(refusal({"check", "--report", "json=a.bvh"}), HasSubstr("never written over"));
  EXPECT_THAT(refusal({"check", "--report", "json=animaudit.toml"}), HasSubstr("never written over"));
  EXPECT_EQ(read("animaudit.toml"), "# mine");
}

TEST_F(Report, OneBadPathLosesOnlyItsOwnReport) {
  write("a.bvh", fixtures::walk(1));
  EXPECT_THAT(refusal({"check", "--report", "tsv=a.bvh/x.tsv", "--report", "json=b.json"}), HasSubstr("a.bvh/x.tsv"));
  EXPECT_TRUE(has("b.json"));
}

TEST_F(Report, NamesStayText) {
  for (const char* name : {"=1+1.bvh", "a\tb\n<&\"]]>.bvh", "\x1b[2J\xff.bvh", "::error::x.bvh"}) write(name, "");
  EXPECT_EQ(audit().of("file.empty").size(), 4U);

  const std::string tsv = run({"check", "--format", "tsv"}).out;
  EXPECT_EQ(std::count(tsv.begin(), tsv.end(), '\n'), 5);
  EXPECT_EQ(std::count(tsv.begin(), tsv.end(), '\t'), 5 * 12);
  EXPECT_THAT(tsv, HasSubstr("\t'=1+1.bvh\t"));

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(run({"check", "--format", "junit"}).out.c_str()));
  EXPECT_EQ(junit.select_nodes("//failure | //error").size(), 4U);

  const std::string shown = run({"check"}).out;
  EXPECT_THAT(shown, Not(HasSubstr("\x1b")));
  for (const std::string_view line : text::split(shown, '\n')) EXPECT_FALSE(text::trim(line).starts_with("::"));
}

TEST_F(Report, ColourComesWhenAskedFor) {
  write("a.bvh", "");
  EXPECT_THAT(run({"check", "--color", "always"}).out, HasSubstr("\x1b[1;31m"));
}

TEST_F(Report, AFingerprintOutlivesTheFrameAndTheSize) {
  const auto fingerprint = [&](const char* joint, std::size_t frame, double degrees) {
    motion::Motion clip = fixtures::wave();
    fixtures::turn(clip, joint, {frame, frame}, degrees);
    write("a.bvh", clip);
    return audit().only("motion.pop").fingerprint;
  };
  EXPECT_EQ(fingerprint("Neck", 10, 60), fingerprint("Neck", 20, 80));
  EXPECT_NE(fingerprint("Neck", 10, 60), fingerprint("Head", 10, 60));
}

}  // namespace
}  // namespace animaudit::test
