#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/targets.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {
namespace {

class FuzzTarget : public testing::TestWithParam<std::string> {};

TEST_P(FuzzTarget, SurvivesItsSeedsAndAllThatOnceBrokeIt) {
  const fuzz::Target target = fuzz::make_target(GetParam());
  ASSERT_FALSE(target.seeds().empty());
  for (const std::string& seed : target.seeds()) EXPECT_NO_THROW(target.take(seed));
  for (const auto& found : std::filesystem::directory_iterator(in_checkout("tests/fuzz/found"))) {
    if (!found.path().filename().string().starts_with(GetParam() + "-")) continue;
    EXPECT_NO_THROW(target.take(read_bytes(found.path().string()))) << found.path();
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(fuzz::target_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace animaudit::test
