#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/json.hpp"
#include "tests/support/project.hpp"
#include "tests/support/repository.hpp"

// VRM's map of bones, and loops that an exporter has shifted.
namespace animaudit::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Rigs : public testing::Test, protected Project {
 protected:
  void write_vrm(const std::string& name, const skin::Character& character, const Json& extensions) const {
    fixtures::Gltf gltf = fixtures::to_gltf(character);
    Json json = Json::parse(gltf.json);
    json["extensions"] = extensions;
    gltf.json = json.dump();
    write(name, gltf.glb());
  }

  static Json humanoid_of(const std::vector<std::string>& parts) {
    Json bones;
    for (std::size_t node = 0; node < parts.size(); ++node) bones[parts[node]] = {{"node", node}};
    return {{"humanoid", {{"humanBones", bones}}}};
  }

  skin::Character figure = fixtures::mannequin();
};

TEST_F(Rigs, AThumbIsDrivenByItsPlaceInEitherVersion) {
  figure.animations = {{.name = "Bend",
                        .channels = {{.node = 2, .times = {0, 1}, .values = {0, 0, 0, 1, 0.6F, 0, 0, 0.8F}}},
                        .duration = 1}};
  const Json newer = humanoid_of({"hips", "leftThumbMetacarpal", "leftThumbProximal", "leftThumbDistal"});
  write_vrm("bend.vrma", figure, {{"VRMC_vrm_animation", newer}});
  write_vrm("new.vrm", figure, {{"VRMC_vrm", newer}});
  write_vrm("old.vrm", figure,
            {{"VRM", humanoid_of({"hips", "leftThumbProximal", "leftThumbIntermediate", "leftThumbDistal"})}});
  const auto height_of = [&](const char* avatar, int node) {
    return ask({"sample", avatar, "--motion", "bend.vrma", "--times", "1"})
        .number(fmt::format("/nodes/{}/positions/0/1", node));
  };
  for (const int node : {2, 3}) EXPECT_NEAR(height_of("old.vrm", node), height_of("new.vrm", node), 1e-4) << node;
}

TEST_F(Rigs, AnAnimationsHipsMustRestAboveTheFloor) {
  const Json extensions{{"VRMC_vrm_animation", humanoid_of({"hips"})}};
  write_vrm("a.vrma", figure, extensions);
  EXPECT_THAT(audit().of("gltf.humanoid"), IsEmpty());
  figure.nodes[0].rest.translation.y = 0;
  write_vrm("a.vrma", figure, extensions);
  EXPECT_THAT(audit().only("gltf.humanoid").message, HasSubstr("the hips rest at a height of 0 m"));
}

TEST_F(Rigs, ALoopMayStartOneFrameLateAndNoMore) {
  configure("[rules]\nclip.loop.loops = true\n");
  const auto starting_at = [&](int first) {
    skin::Channel still{.node = 2};
    for (int frame = first; frame < first + 20; ++frame) {
      still.times.push_back(static_cast<float>(frame) / 25);
      still.values.insert(still.values.end(), {0, 0, 0, 1});
    }
    figure.animations = {{.name = "Stand", .channels = {still}, .duration = still.times.back()}};
    write("a.glb", fixtures::to_gltf(figure).glb());
    return audit();
  };
  EXPECT_THAT(starting_at(1).of("clip.loop"), IsEmpty());
  EXPECT_NEAR(starting_at(5).only("clip.loop").measured, 0.2, 1e-6);
}

TEST_F(Rigs, ClipsThatComeWithAMannequinAreHeldToABareRig) {
  skin::Character other = figure;
  std::ranges::find(other.nodes, "LeftHand", &skin::Node::name)->name = "Left_Hand";
  write("moves.glb", fixtures::to_gltf(other).glb());
  write("rig.glb", fixtures::to_gltf(figure).glb());
  EXPECT_THAT(audit().of("skeleton.spelling"), IsEmpty()) << "two characters may spell as they like";
  fixtures::Gltf bare = fixtures::to_gltf(figure);
  Json json = Json::parse(bare.json);
  for (const char* key : {"animations", "meshes"}) json.erase(key);
  for (Json& node : json["nodes"])
    for (const char* key : {"mesh", "skin"}) node.erase(key);
  bare.json = json.dump();
  write("rig.glb", bare.glb());
  EXPECT_EQ(audit().only("skeleton.spelling").path, "moves.glb");
}

TEST(BvhSets, OneBvhThatSpellsAJointUnlikeItsFolderIsAWarning) {
  const Repository project;
  const std::string walk = fixtures::to_bvh(fixtures::walk());
  for (const char* name : {"a", "b", "c", "d"}) project.write(std::string(name) + ".bvh", walk);
  project.commit();
  project.write("e.bvh", replaced(walk, "JOINT LeftHand", "JOINT Left_Hand"));
  for (const Names& command : {Names{"check"}, Names{"check", "--since", "main"}})
    EXPECT_THAT(project.audit(command).messages("skeleton.spelling"),
                testing::ElementsAre(testing::HasSubstr("'Left_Hand' for 'LeftHand'")));
}

}  // namespace
}  // namespace animaudit::test
