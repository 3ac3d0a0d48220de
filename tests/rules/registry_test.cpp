#include "checks/registry.hpp"

#include <gmock/gmock.h>

#include "tests/rules/cases.hpp"

namespace animaudit::test {
namespace {

using testing::HasSubstr;

RuleCases all_cases() {
  RuleCases cases;
  for (const auto family : {project_cases, motion_cases, rive_cases, lottie_cases, gesture_cases, landmark_cases,
                            data_cases, skin_cases, fbx_cases, game_cases, trace_cases, visual_cases})
    cases.merge(family());
  return cases;
}

class EveryRule : public testing::TestWithParam<const checks::Rule*> {
 protected:
  const checks::Rule& rule = *GetParam();
  const std::string id{rule.id};
  Project project;
};

TEST_P(EveryRule, HasAnInputThatFailsIt) {
  ASSERT_TRUE(all_cases().contains(id)) << "add a case under tests/rules";
  const Audit audit = all_cases().at(id)(project, true);
  ASSERT_FALSE(audit.of(id).empty()) << audit.json;
  EXPECT_EQ(audit.of(id).front().severity, name_of(rule.severity));
  if (rule.family() == "motion") {
    EXPECT_GE(audit.of(id).front().first_frame, 0);
  }
}

TEST_P(EveryRule, HasANearMissThatPassesIt) {
  ASSERT_TRUE(all_cases().contains(id)) << "add a case under tests/rules";
  const Audit audit = all_cases().at(id)(project, false);
  // Some rules pass with a note that gives their figures.
  const bool has_figures =
      rule.severity != checks::Severity::note && audit.of(id).size() == 1 && audit.only(id).severity == "note";
  EXPECT_TRUE(has_figures || (audit.of(id).empty() && audit.passed.contains(id))) << audit.json;
}

TEST_P(EveryRule, IsDocumented) {
  EXPECT_THAT(id, testing::MatchesRegex("[a-z][a-z0-9]+\\.[a-z]+(-[a-z]+)*"));
  EXPECT_EQ(checks::find_rule(id), &rule);
  for (const std::string_view sentence : {rule.summary, rule.why, rule.fix}) EXPECT_TRUE(sentence.ends_with('.'));
  const std::string explained = project.run({"explain", id}).out;
  EXPECT_THAT(explained, HasSubstr(id));
  for (const checks::Option* option : rule.options) {
    EXPECT_TRUE(option->doc.ends_with('.')) << option->key;
    EXPECT_THAT(explained, HasSubstr(std::string(option->key)));
  }
  project.configure(std::string(rule.example));
  project.write("a.bvh", fixtures::walk(5));
  EXPECT_EQ(project.run({"inspect", "a.bvh"}).err, "") << "its example is no valid configuration";
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryRule, testing::ValuesIn(checks::registry().begin(), checks::registry().end()),
                         [](const auto& test) {
                           return replaced_everywhere(replaced(std::string(test.param->id), ".", "_"), "-", "_");
                         });

}  // namespace
}  // namespace animaudit::test
