// Gives each repair the input that fails its rule.

#include <gmock/gmock.h>

#include "oracles/io/path.hpp"
#include "repairs/registry.hpp"
#include "tests/rules/cases.hpp"

namespace animaudit::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

/// The failing inputs of the others have faults that no repair is for, and tests/cli/fix_test.cpp has their own.
Names rules_with_a_mendable_case() {
  Names ids;
  for (const repairs::Tie& tie : repairs::registry()) ids.emplace_back(tie.rule->id);
  for (const char* id : {"lottie.runtime", "openpose.order"}) std::erase(ids, id);
  return ids;
}

class RepairOfRule : public testing::TestWithParam<std::string>, protected Project {};

TEST_P(RepairOfRule, MendsItsFailingCaseOnceAndForAll) {
  RuleCases cases;
  for (RuleCases more : {motion_cases(), data_cases(), landmark_cases(), skin_cases(), game_cases()}) cases.merge(more);
  const std::string& rule = GetParam();
  ASSERT_THAT(cases.at(rule)(*this, true).of(rule), testing::Not(IsEmpty()));

  const Audit fixed = audit({"fix", "--change-motion", "--out", ".out"});
  EXPECT_THAT(fixed.each("/repairs", "/rule"), Contains(rule)) << fixed.json;
  EXPECT_THAT(fixed.each("/repairs", "/repaired"), testing::Each("true")) << fixed.at("/repairs");
  EXPECT_THAT(fixed.rules(), testing::Not(Contains(rule)));
  ASSERT_TRUE(has(".out"));
  EXPECT_THAT(audit({"fix", "--change-motion", ".out"}).each("/repairs"), IsEmpty());
  for (const std::string& name : files_under(".out")) {
    if (path::extension(name) != ".glb") continue;
    const Finished validated =
        run_process({"node", in_checkout("tests/runtime/validate.js"), path(".out/" + name)}, root());
    EXPECT_EQ(validated.out + validated.err, "");
  }
}

INSTANTIATE_TEST_SUITE_P(Each, RepairOfRule, testing::ValuesIn(rules_with_a_mendable_case()), [](const auto& each) {
  return replaced_everywhere(replaced_everywhere(each.param + "-", ".", "_"), "-", "_");
});

}  // namespace

}  // namespace animaudit::test
