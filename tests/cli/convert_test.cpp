#include <gmock/gmock.h>

#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

TEST(Convert, AGltfClipKeepsItsPositionsAsBvh) {
  const Project project;
  project.write("hero.glb", read_bytes(in_checkout("fixtures/demo/characters/mannequin.glb")));
  ASSERT_EQ(project.run({"convert", "hero.glb", "hero.bvh", "--to", "bvh", "--animation", "#1"}).status, 0);

  const Answer written = project.ask({"sample", "hero.bvh", "--frames", "15"});
  const Answer source = project.ask({"sample", "hero.glb", "--animation", "#1", "--times", "0.5"});
  const Names ours = written.each("/nodes", "/name");
  const Names theirs = source.each("/nodes", "/name");
  ASSERT_GT(ours.size(), 10U);
  for (std::size_t joint = 0; joint < ours.size(); ++joint) {
    const auto node = std::find(theirs.begin(), theirs.end(), ours[joint]) - theirs.begin();
    for (const char* axis : {"/positions/0/0", "/positions/0/1", "/positions/0/2"})
      EXPECT_NEAR(written.number("/nodes/" + std::to_string(joint) + axis),
                  source.number("/nodes/" + std::to_string(node) + axis), 1e-3)
          << ours[joint];
  }
}

TEST(Convert, AClipThatIsNotThereIsRefused) {
  const Project project;
  project.write("hero.glb", read_bytes(in_checkout("fixtures/demo/characters/mannequin.glb")));
  EXPECT_THAT(project.refusal({"convert", "hero.glb", "hero.bvh", "--to", "bvh", "--animation", "swim"}),
              testing::HasSubstr("it has no clip 'swim'"));
}

}  // namespace
}  // namespace animaudit::test
