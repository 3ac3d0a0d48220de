#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "tests/support/project.hpp"

// Faces, loops and sockets in keyed clips, and what a diff says of them.
namespace animaudit::test {
namespace {

using skin::Channel;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Knight : public testing::Test, protected Project {
 protected:
  Audit checked() const {
    write("a.glb", fixtures::to_gltf(knight).glb());
    return audit({"check", "a.glb"});
  }
  Audit compared() const {
    write("old.glb", fixtures::to_gltf(fixtures::knight()).glb());
    write("a.glb", fixtures::to_gltf(knight).glb());
    return audit({"diff", "old.glb", "a.glb"});
  }
  skin::Node& node(const std::string& name) {
    return *std::find_if(knight.nodes.begin(), knight.nodes.end(),
                         [&](const skin::Node& each) { return each.name == name; });
  }
  skin::Animation& walk() { return knight.animations[0]; }
  Channel& face() { return knight.animations[1].channels.back(); }
  /// Keys the face on every frame.
  void key_face(const std::vector<float>& weights) {
    face().values = weights;
    face().times.resize(weights.size() / 2);
    for (std::size_t key = 0; key < face().times.size(); ++key) face().times[key] = static_cast<float>(key) / 30;
  }
  void declare_loop(const std::string& clip) const {
    configure("[[override]]\nclips = ['" + clip + "']\nrules.clip.loop.loops = true");
  }

  skin::Character knight = fixtures::knight();
};

TEST_F(Knight, IsClean) { EXPECT_THAT(checked().rules(), IsEmpty()); }

TEST_F(Knight, ANanWeightIsAnErrorAtItsFrame) {
  face().values[3] = NAN;
  const Found found = checked().only("motion.finite");
  EXPECT_EQ(found.subject, "brow");
  EXPECT_EQ(found.first_frame, 20);
}

TEST_F(Knight, AWeightPopsUnlessItIsABlinkOrAFlipbook) {
  key_face({0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
  EXPECT_EQ(checked().only("motion.pop").message,
            "the weight of the morph target jaw jumps by 1 and back in the next frame (limit 0.7)");
  key_face({0, 0, 0, 1, 1, 0, 0, 0, 0, 0});
  EXPECT_THAT(checked().of("motion.pop"), IsEmpty());
  key_face({0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
  node("body").morph_names[0] = "eyeBlinkLeft";
  EXPECT_THAT(checked().of("motion.pop"), IsEmpty());
}

TEST_F(Knight, AFaceMustLoopToo) {
  knight.animations[1].channels = {face()};
  declare_loop("Wave");
  EXPECT_THAT(checked().of("clip.loop"), IsEmpty());
  face().values[4] = 0.4F;
  EXPECT_EQ(checked().only("clip.loop").message,
            "at the seam, the weight of the morph target jaw jumps by 0.4 (limit 0.05)");
}

TEST_F(Knight, ATravellingCycleLoopsUnderAStaticParent) {
  // The writer wants parents first, so the parent is added to the text.
  const fixtures::Gltf gltf = fixtures::to_gltf(knight);
  const std::string rooted =
      replaced(replaced(gltf.json, R"("nodes":[0,21])", R"("nodes":[22,21])"), R"("mesh":0,"skin":0})",
               R"("mesh":0,"skin":0},{"name":"Armature","children":[0]})");
  write("a.glb", fixtures::Gltf{rooted, gltf.buffer}.glb());
  declare_loop("Walk");
  const Audit result = audit();
  EXPECT_THAT(result.rules(), IsEmpty());
  EXPECT_TRUE(result.passed.contains("clip.loop"));
}

TEST_F(Knight, ADoubledEndFrameBreaksALoop) {
  declare_loop("Walk");
  for (Channel& channel : walk().channels) {
    const std::vector<double> last = channel.at(walk().duration);
    for (const double value : last) channel.values.push_back(static_cast<float>(value));
    channel.times.push_back(channel.times.back() + 1.0F / 30);
  }
  EXPECT_THAT(checked().only("clip.loop").message, HasSubstr("the last frame repeats the one before it"));
}

TEST_F(Knight, AJumpInTurningSpeedBreaksALoop) {
  // The head rises and falls about its own axis, which moves no joint, and bounces at the seam.
  Channel turn{fixtures::joint_named(fixtures::wave(1), "Head"), Channel::Path::rotation};
  for (int frame = 0; frame <= 30; ++frame) {
    const motion::Quat q = motion::about_axis(1, 40 * std::sin(std::numbers::pi * frame / 30));
    turn.times.push_back(static_cast<float>(frame) / 30);
    turn.values.insert(turn.values.end(), {0, static_cast<float>(q.y), 0, static_cast<float>(q.w)});
  }
  walk().channels = {turn};
  declare_loop("Walk");
  const Found found = checked().only("clip.loop");
  EXPECT_THAT(found.message, HasSubstr("Head changes its turning speed"));
  // Twice 40π°/s, less twice the sharpest change within.
  EXPECT_NEAR(found.measured, 224.6, 1);
}

TEST_F(Knight, ASocketIsHeldToItsScaleInTheWorld) {
  configure("[rules.clip.joints]\nrequired = ['Socket']\nscale = { Socket = 1, Sword = [0.4, 0.6] }");
  EXPECT_THAT(checked().rules(), IsEmpty());
  knight.animations.clear();
  node("RightArm").rest.scale = {1.1, 1.1, 1.1};
  EXPECT_EQ(checked().only("clip.joints").message, "Socket has a scale of 1.1 in the world, and is declared to have 1");
  configure("[rules.clip.joints]\nscale = { Socket = 'one' }");
  EXPECT_THAT(refusal({"check"}), HasSubstr("the scale of 'Socket' must be a number"));
}

TEST_F(Knight, ARenamedClipIsOneFinding) {
  walk().name = "Stroll";
  EXPECT_THAT(compared().messages("golden.structure"), ElementsAre("the clip 'Walk' is renamed to 'Stroll'"));
}

TEST_F(Knight, AClipThatNoLongerMovesFails) {
  for (Channel& channel : walk().channels) {
    channel.values.resize(channel.width());
    channel.times.resize(1);
  }
  EXPECT_EQ(compared().only("golden.structure").message, "the clip no longer moves anything");
}

TEST_F(Knight, AShorterClipDoesNotHideALostTrack) {
  std::erase_if(walk().channels, [&](const Channel& channel) { return knight.nodes[channel.node].name == "LeftLeg"; });
  for (Channel& channel : walk().channels) {
    channel.values.resize(channel.width() * 25);
    channel.times.resize(25);
  }
  const Audit result = compared();
  EXPECT_THAT(result.only("golden.structure").message, HasSubstr("from 1.1 s to 0.8 s"));
  EXPECT_EQ(result.only("golden.pose").subject, "LeftLeg");
}

TEST_F(Knight, TwoMeshesThatTradeNamesFail) {
  std::swap(node("Sword").name, node("body").name);
  EXPECT_THAT(compared().messages("golden.structure"),
              testing::Contains("the mesh Sword is now named body, and its own name is on another mesh"));
}

TEST_F(Knight, AMaterialOrASceneThatHidesAPropFails) {
  const fixtures::Gltf gltf = fixtures::to_gltf(knight);
  write("old.glb", gltf.glb());
  const auto changes = [&](std::string_view from, std::string_view to) {
    write("a.glb", fixtures::Gltf{replaced(gltf.json, from, to), gltf.buffer}.glb());
    return audit({"diff", "old.glb", "a.glb"}).messages("golden.structure");
  };
  EXPECT_THAT(changes(R"("materials":[{)", R"("materials":[{"alphaMode":"MASK","alphaCutoff":1.5,)"),
              ElementsAre("the mesh Sword went from opaque to cut out at 1.50, in 4 of its 4 triangles"));
  EXPECT_THAT(changes(R"("nodes":[0,21])", R"("nodes":[0]},{"nodes":[21])"),
              ElementsAre(HasSubstr("the scene of body")));
}

TEST_F(Knight, ALostPropAndAMovedSocketAreNamed) {
  node("Socket").rest.translation.y += 0.1;
  EXPECT_THAT(compared().messages("golden.pose"),
              testing::Contains(AllOf(HasSubstr("Socket is moved"), HasSubstr("at rest"))));
  knight = fixtures::knight();
  knight.props.clear();
  EXPECT_EQ(compared().only("golden.structure").message, "the mesh Sword is gone");
}

}  // namespace
}  // namespace animaudit::test
