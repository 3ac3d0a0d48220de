#include <gmock/gmock.h>

#include "oracles/io/text.hpp"
#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

class Release : public testing::TestWithParam<const char*>, protected Repository {
 protected:
  Release() { shell("cp -r '" + in_checkout("tests/stored/") + GetParam() + "/.' ."); }
};

TEST_P(Release, WhatItStoredStillOpensAndAgrees) {
  const Audit now = audit();
  EXPECT_THAT(now.rules(), testing::IsEmpty());
  EXPECT_THAT(now.of("baseline.stale"), testing::IsEmpty());
  const Audit then = audit({"merge", "report.json"});
  // A later release may read more kinds of file.
  EXPECT_THAT(now.paths(), testing::IsSupersetOf(then.paths()));
  EXPECT_EQ(now.each("/accepted", "/fingerprint"), then.each("/accepted", "/fingerprint"));
  EXPECT_THAT(then.each("/assets", "/kind"),
              testing::IsSupersetOf({"bvh", "gesture", "gltf", "openpose", "rive", "tensor", "trace"}));
  EXPECT_EQ(audit({"merge", "shard-1.json", "shard-2.json"}).json, then.json);
}

TEST_P(Release, ItsPicturesStillAgree) {
  const Audit drawn = audit({"check", "--render", "--select", "golden", "pet.riv"});
  if (std::string_view(GetParam()) == "0.1") {
    EXPECT_THAT(drawn.only("golden.pixels").message, testing::HasSubstr("no pictures"));
  } else {
    EXPECT_THAT(drawn.rules(), testing::IsEmpty());
  }
}

TEST_P(Release, ItsNamesRemain) {
  const Names rules = ask({"rules", "--json"}).each("/rules", "/id");
  const std::string names = read("names.txt");
  for (const std::string_view line : text::split(text::trim(names), '\n')) {
    const std::vector<std::string_view> words = text::split(line, ' ');
    if (words.front().find('.') != std::string_view::npos) {
      EXPECT_THAT(rules, testing::Contains(words.front()));
      continue;
    }
    const Finished help = run({std::string(words.front()), "--help"});
    for (const std::string_view word : words) EXPECT_THAT(help.out, testing::HasSubstr(std::string(word)));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Release, testing::Values("0.1", "0.2"));

}  // namespace
}  // namespace animaudit::test
