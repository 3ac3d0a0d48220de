#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/humanoid.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Characters : public testing::Test, protected Project {
 protected:
  void write_glb(const std::string& name) const { write(name, fixtures::to_gltf(character).glb()); }
  skin::Character character = fixtures::mannequin();
};

TEST_F(Characters, AGoldenTellsChangedWeightsAndAChangedClip) {
  write_glb("a.glb");
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
  std::vector<float>& weights = character.surfaces[0].weights;
  for (std::size_t i = 0; i < weights.size(); i += 4)
    if (weights[i] == 0.875F) std::tie(weights[i], weights[i + 1]) = std::pair(0.75F, 0.25F);
  write_glb("a.glb");
  EXPECT_THAT(audit().only("golden.pose").message, AllOf(HasSubstr("weights of"), HasSubstr("surface moved up to")));
  character = fixtures::mannequin();
  character.animations.pop_back();
  write_glb("a.glb");
  EXPECT_EQ(audit().only("golden.structure").message, "the clip 'Wave' is gone");
}

TEST_F(Characters, ABufferComesOnlyFromTheAuditedTree) {
  const fixtures::Gltf gltf = fixtures::to_gltf(character);
  write("shared/figure.bin", gltf.buffer);
  write("models/a.gltf", replaced(gltf.json, "figure.bin", "../shared/figure%2Ebin"));
  EXPECT_THAT(audit().rules(), IsEmpty());
  EXPECT_EQ(audit().at("/assets/0/dependencies/0"), "shared/figure.bin");
  EXPECT_THAT(audit({"check", "models/a.gltf"}).only("gltf.accessor").message, HasSubstr("outside the audited tree"));
  write("models/a.gltf", replaced(gltf.json, "figure.bin", "https://example.invalid/figure.bin"));
  EXPECT_THAT(audit().only("gltf.accessor").message, HasSubstr("nothing is fetched"));
}

TEST_F(Characters, OneMotionPlaysOnBlocksAndOnSmpl) {
  write("bend.motion.json", fixtures::gf5_elbow_bend(120));
  write("blocks.asset.json", fixtures::gf5_blocks());
  write("body.npz", fixtures::smpl_npz());
  const auto wrist = [&](const char* file, int axis) {
    return ask({"sample", file, "--motion", "bend.motion.json", "--times", "1"})
        .number("/nodes/20/positions/0/" + std::to_string(axis));
  };
  EXPECT_NEAR(wrist("body.npz", 0), -wrist("blocks.asset.json", 0), 1e-3);
  EXPECT_NEAR(wrist("body.npz", 2), wrist("blocks.asset.json", 1), 1e-3);
  EXPECT_GT(wrist("body.npz", 2), 0.15);
  const Answer answer = ask({"inspect", "body.npz", "--json", "--deformation", "--motion", "bend.motion.json"});
  EXPECT_NEAR(answer.number("/deformation/lbs/collapse"), std::sqrt(1 - 3 * 0.4375 * 0.5625), 1e-3);
  EXPECT_EQ(answer.number("/deformation/one_hot/collapse"), 1);
  EXPECT_EQ(answer.number("/deformation/lbs/collapse_frame"), 30);
  EXPECT_THAT(audit({"check", "blocks.asset.json", "--motion", "bend.motion.json"}).rules(), IsEmpty());
}

TEST_F(Characters, BetasShapeTheBodyAndItsJoints) {
  write("body.npz", fixtures::smpl_npz());
  const auto height = [&](const char* betas) {
    return ask({"sample", "body.npz", "--betas", betas}).number("/nodes/0/positions/0/1");
  };
  EXPECT_NEAR(height("1") / height("0"), 1.1, 1e-4);
  EXPECT_THAT(audit({"check", "--betas", "1,2"}).only("tensor.shape").message, HasSubstr("2 betas"));
  EXPECT_EQ(run({"check", "body.npz", "--betas", "1"}).err, "");
  write("walk.bvh", fixtures::walk());
  EXPECT_THAT(run({"check", "walk.bvh", "--betas", "1"}).err, HasSubstr("--betas changed nothing"));
}

TEST_F(Characters, AMapJoinsNamesThatDiffer) {
  std::vector<motion::Joint> joints = fixtures::humanoid();
  joints[4].name = "Skull";
  write("walk.bvh", fixtures::walk(34, 30, joints));
  write_glb("a.glb");
  EXPECT_THAT(ask({"inspect", "a.glb", "--json", "--motion", "walk.bvh"}).each("/unmapped/motion"),
              ElementsAre("Skull"));
  EXPECT_THAT(audit({"check", "a.glb", "--motion", "walk.bvh", "--map", "Skull=Head"}).of("skin.unmapped"), IsEmpty());
  EXPECT_THAT(refusal({"check", "a.glb", "--motion", "walk.bvh", "--map", "Skul=Head"}), HasSubstr("'Skul=Head'"));
}

TEST_F(Characters, ASpikeIsFoundBetweenTwoFramesAndBetweenSparseKeys) {
  skin::Channel& travel = character.animations[1].channels.back();
  for (const float width : {0.004F, 0.5F}) {
    travel.times = {0, 0.615F - width, 0.615F, 0.615F + width};
    travel.values = {0, 0.94F, 0, 0, 0.94F, 0, 1e4F, 0.94F, 0, 0, 0.94F, 0};
    write_glb("a.glb");
    EXPECT_THAT(audit().rules(), testing::Contains("motion.pop")) << width;
  }
}

TEST_F(Characters, AJumpOnTheLastKeyIsALoopGapAndNoTravel) {
  configure("[[override]]\nclips = ['Walk']\nrules.clip.loop.loops = true");
  write_glb("a.glb");
  EXPECT_THAT(audit().rules(), IsEmpty());
  character.animations[0].channels.back().values.back() += 50;
  write_glb("a.glb");
  EXPECT_EQ(audit().only("clip.loop").subject, "Hips");
}

TEST_F(Characters, InAKeyedClipASpikePopsAndAStrikeOfItsSizeDoesNot) {
  const auto pops = [&](std::size_t last) {
    motion::Motion wave = fixtures::wave();
    fixtures::turn(wave, "Head", {12, last}, 55);
    character.animations.clear();
    fixtures::add_clip(character, "Wave", std::move(wave));
    write_glb("a.glb");
    return audit().messages("motion.pop");
  };
  EXPECT_THAT(pops(12), ElementsAre(HasSubstr("Head turns 55°")));
  EXPECT_THAT(pops(59), IsEmpty());
}

TEST_F(Characters, AJointOfNoConventionIsPairedByItsName) {
  write("blocks.asset.json", replaced_everywhere(fixtures::gf5_blocks(), "spine2", "chest"));
  write("nod.bvh",
        "HIERARCHY ROOT Base { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation\n"
        "JOINT Chest { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } } }\n"
        "MOTION\nFrames: 2\nFrame Time: 0.1\n0 0 0 0 0 0\n0 0 0 0 9 0\n");
  EXPECT_THAT(ask({"inspect", "blocks.asset.json", "--json", "--motion", "nod.bvh"}).each("/unmapped/motion"),
              ElementsAre("Base"));
}

TEST_F(Characters, AMotionThatPairsWithNoJointIsNotCalledEmpty) {
  write_glb("a.glb");
  write("nod.bvh",
        "HIERARCHY ROOT Base { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }\n"
        "MOTION\nFrames: 2\nFrame Time: 0.1\n0 0 0\n0 9 0\n");
  EXPECT_THAT(audit({"check", "a.glb", "--motion", "nod.bvh"}).rules(), ElementsAre("skin.unmapped"));
}

TEST_F(Characters, AMotionThatNothingPlaysIsRefused) {
  write("walk.bvh", fixtures::walk());
  write("other.bvh", fixtures::walk(40));
  for (const char* command : {"check", "inspect", "sample"})
    EXPECT_THAT(refusal({command, "other.bvh", "--motion", "walk.bvh"}), HasSubstr("skinned mesh")) << command;
  write_glb("a.glb");
  EXPECT_THAT(audit({"check", "--motion", "walk.bvh"}).paths(), testing::Contains("other.bvh"));
}

TEST_F(Characters, SampleSkinsOneHot) {
  write("body.npz", fixtures::smpl_npz());
  write("bend.motion.json", fixtures::gf5_elbow_bend(90));
  const auto differing = [&](const char* time) {
    Names arguments{"sample", "body.npz", "--motion", "bend.motion.json", "--times", time, "--vertices"};
    const Answer blended = ask(arguments);
    arguments.emplace_back("--one-hot");
    const Names first = blended.each("/meshes/0/positions/0", "/0");
    const Names second = ask(arguments).each("/meshes/0/positions/0", "/0");
    double largest = 0;
    for (std::size_t vertex = 0; vertex < first.size(); ++vertex)
      largest = std::max(largest, std::abs(std::stod(first[vertex]) - std::stod(second.at(vertex))));
    return largest;
  };
  EXPECT_LT(differing("0"), 1e-5);
  EXPECT_GT(differing("1"), 1e-3);
}

}  // namespace
}  // namespace animaudit::test
