// `animaudit fix`: what it writes, what it leaves alone, and what it says.

#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string miscounted() { return replaced(fixtures::to_bvh(fixtures::wave()), "Frames: 60", "Frames: 61"); }

class Fixing : public testing::Test, protected Repository {
 protected:
  Audit fix_all() const { return audit({"fix", "--change-motion", "--out", ".out"}); }
  bool is_same(const std::string& old, const std::string& mended) const {
    return run({"diff", old, mended, "--select", "golden.pose"}).status == 0;
  }
  std::string validator_errors(const std::string& name) const {
    return shell("node " + in_checkout("tests/runtime/validate.js") + " " + name);
  }
};

TEST_F(Fixing, ListsRepairsAndWritesNothingUnlessAsked) {
  write("a.bvh", miscounted());
  write("b.bvh", popping(70));
  EXPECT_THAT(audit().each("/findings", "/rule"), testing::IsSupersetOf({"bvh.frame-count", "motion.pop"}));
  EXPECT_THAT(run({"check"}).out,
              HasSubstr("Fixable: 1 with `animaudit fix`, and 1 with `animaudit fix --change-motion`."));
  const Finished listed = run({"fix"});
  EXPECT_EQ(listed.status, 0);
  EXPECT_THAT(listed.out, HasSubstr("Would repair 1 finding in 1 asset"));
  EXPECT_EQ(run({"fix", "--fail-on", "warning"}).status, 1);
  EXPECT_EQ(run({"fix", "--ignore", "bvh"}).out.find("Would repair"), std::string::npos);
  EXPECT_EQ(read("a.bvh"), miscounted());
}

TEST_F(Fixing, KeepsEveryOtherByteOfABvh) {
  const std::string old = replaced_everywhere(fixtures::to_bvh(popping(70)), "\n", " \r\n");
  write("clips/a.bvh", old);
  write("clips/good.bvh", fixtures::wave());
  write("good.bvh", fixtures::wave());
  EXPECT_THAT(fix_all().rules(), IsEmpty());
  EXPECT_THAT(files_under(".out"), ElementsAre("clips/a.bvh"));
  const std::string mended = read(".out/clips/a.bvh");
  const auto before = text::split(old, '\n');
  const auto after = text::split(mended, '\n');
  ASSERT_EQ(after.size(), before.size());
  std::size_t changed = 0;
  for (std::size_t line = 0; line < before.size(); ++line) changed += before[line] != after[line] ? 1U : 0U;
  EXPECT_EQ(changed, 1U);
  EXPECT_TRUE(is_same("good.bvh", ".out/clips/a.bvh"));
}

TEST_F(Fixing, MakesEachDialectPlain) {
  const std::string plain = fixtures::to_bvh(fixtures::wave());
  for (const std::string& odd :
       {"\xEF\xBB\xBF" + plain, replaced_everywhere(plain, "\n", "\r"), "A title\n" + plain, plain + "THE END\n"}) {
    write("a.bvh", odd);
    EXPECT_EQ(run({"fix", "--out", ".out", "--force"}).status, 0);
    EXPECT_EQ(read(".out/a.bvh"), plain);
  }
}

TEST_F(Fixing, WritesInPlaceOnlyWhatGitCanRestore) {
  for (const char* name : {"clean.bvh", "edited.bvh"}) write(name, miscounted());
  commit();
  write("edited.bvh", miscounted() + "\n");
  write("new.bvh", miscounted());
  const Audit done = audit({"fix", "--write"});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.each("/repairs", "/repaired"), ElementsAre("true", "false", "false"));
  EXPECT_THAT(done.at("/repairs/1/reason"), HasSubstr("not committed"));
  EXPECT_THAT(done.at("/repairs/2/reason"), HasSubstr("git does not track"));
  EXPECT_EQ(read("clean.bvh"), fixtures::to_bvh(fixtures::wave()));
  EXPECT_EQ(read("edited.bvh"), miscounted() + "\n");
  EXPECT_EQ(read("new.bvh"), miscounted());
  remove(".git");
  EXPECT_THAT(refusal({"fix", "--write"}), HasSubstr("no git repository"));
}

TEST_F(Fixing, ReplacesNoFileUnasked) {
  write("a.bvh", miscounted());
  EXPECT_THAT(refusal({"fix", "--out", "."}), HasSubstr("write over a.bvh itself"));
  write(".out/a.bvh", "somebody's work");
  EXPECT_THAT(refusal({"fix", "--out", ".out"}), HasSubstr("--force replaces it"));
  EXPECT_EQ(read(".out/a.bvh"), "somebody's work");
  write("inner/x", "");
  shell("cd inner && animaudit fix ../a.bvh --out copy");
  EXPECT_THAT(files_under("inner/copy"), ElementsAre("a.bvh"));
}

TEST_F(Fixing, AFullDiskLeavesTheOldFile) {
  write("a.bvh", miscounted());
  commit();
  EXPECT_EQ(attempt("ulimit -f 4; animaudit fix --write").status, 2);
  EXPECT_EQ(shell("git status --porcelain"), "");
}

TEST_F(Fixing, LeavesWhatIsWaivedAndDropsWhatBringsAnotherFinding) {
  write("a.bvh", popping(70));
  configure("version = 1\n[[waiver]]\nrule = 'motion.pop'\npath = 'a.bvh'\nreason = 'a double take'\n");
  EXPECT_THAT(fix_all().each("/repairs"), IsEmpty());

  motion::Motion nod = fixtures::wave();
  fixtures::turn(nod, "Neck", {20, 20}, 70);
  write("a.bvh", nod);
  configure("version = 1\n[rules]\n'clip.joints' = {moving = ['Neck']}\n");
  EXPECT_THAT(fix_all().at("/repairs/0/reason"), HasSubstr("it would bring clip.joints"));
  EXPECT_FALSE(has(".out"));
}

TEST_F(Fixing, MakesNoClipShorterThatIsTooShortAlready) {
  motion::Motion calibrated = fixtures::wave();
  fixtures::turn(calibrated, "LeftArm", {0, 0}, 80);
  write("a.bvh", calibrated);
  configure("version = 1\n[rules]\n'clip.duration' = {min = 1.98}\n");
  EXPECT_THAT(fix_all().each("/repairs", "/repaired"), ElementsAre("true"));
  EXPECT_THAT(read(".out/a.bvh"), HasSubstr("Frames: 60"));
}

TEST_F(Fixing, UndoesWhatWouldBreakAPair) {
  write("old/a.bvh", popping(70));
  write("new/a.bvh", popping(70));
  configure(
      "version = 1\n[[pair]]\ncontract = 'round-trip'\nold = 'old/*.bvh'\nnew = 'new/*.bvh'\n"
      "[[override]]\npaths = ['old']\nrules.motion = 'off'\n");
  const Audit done = fix_all();
  EXPECT_THAT(done.at("/repairs/0/reason"), HasSubstr("it would bring"));
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(audit({"fix", "--change-motion", "--select", "motion.pop", "--out", ".out"}).at("/repairs/0/reason"),
              HasSubstr("it would bring"));
  EXPECT_FALSE(has(".out"));
}

TEST_F(Fixing, InPlaceKeepsPermissionsAndDeletesNothing) {
  write("a.bvh", miscounted());
  for (const char* number : {"0", "1", "2", "3"})
    write(std::string("clip/take_") + number + "_keypoints.json", R"({"version": 1.3, "people": []})");
  write("clip/NOTES.txt", "mine");
  commit();
  shell("chmod 600 a.bvh");
  run({"fix", "--write"});
  EXPECT_EQ(shell("git status --porcelain && stat -c %a a.bvh"), " M a.bvh\n600\n");
}

/// Forty frames of MediaPipe's 33 points as MMPose writes them. The arms and their hands are exchanged in `swapped`.
std::string take_with_hands(FrameRange swapped) {
  // Of the nose, and then of each pair of points.
  constexpr std::array widths{0, 10, 16, 22, 40, 14, 90, 130, 150, 160, 158, 146, 55, 60, 62, 60, 80};
  constexpr std::array heights{110, 90, 90, 90, 100, 135, 220, 350, 470, 500, 506, 492, 500, 700, 890, 910, 930};
  Json frames = Json::array();
  for (std::size_t frame = 0; frame < 40; ++frame) {
    Json points = Json::array();
    Json scores = Json::array();
    for (std::size_t index = 0; index < 33; ++index) {
      const bool is_exchanged = swapped.first <= frame && frame <= swapped.last && index >= 11 && index <= 22;
      const std::size_t point = !is_exchanged ? index : index % 2 == 1 ? index + 1 : index - 1;
      const std::size_t level = (point + 1) / 2;
      const double side = point % 2 == 1 ? 1 : -1;
      points.push_back({400 + side * widths.at(level) + static_cast<double>(frame) / 4, heights.at(level) + 0.5});
      scores.push_back(0.75 + static_cast<double>(point) / 256);
    }
    frames.push_back(
        {{"frame_id", frame}, {"instances", Json::array({{{"keypoints", points}, {"keypoint_scores", scores}}})}});
  }
  return frames.dump();
}

TEST_F(Fixing, ExchangesHandsAndScoresWithTheirArmsUnlessTheRightWayIsInDoubt) {
  const Names sides{"fix", "--change-motion", "--select", "landmarks.side-swap", "--out", ".out"};
  write("a.json", take_with_hands({10, 29}));
  EXPECT_THAT(audit(sides).at("/repairs/0/reason"), HasSubstr("cannot be told which is right"));
  write("a.json", take_with_hands({10, 12}));
  const Audit done = audit(sides);
  ASSERT_THAT(done.each("/repairs", "/repaired"), ElementsAre("true")) << done.at("/repairs");
  EXPECT_EQ(io::parse_json(read(".out/a.json")), io::parse_json(take_with_hands({99, 99})));
}

TEST_F(Fixing, PadsTheNumbersOfOpenPosesFrames) {
  const std::string frame = R"({"version": 1.3, "people": []})";
  for (const char* number : {"8", "9", "10", "11"})
    write(std::string("clip/take_") + number + "_keypoints.json", frame);
  const Audit done = audit({"fix", "--out", ".out", "--select", "openpose.order"});
  EXPECT_THAT(done.each("/repairs", "/repaired"), ElementsAre("true")) << done.json;
  EXPECT_EQ(read(".out/clip/take_000000000010_keypoints.json"), frame);
  EXPECT_FALSE(has(".out/clip/take_10_keypoints.json"));
}

TEST_F(Fixing, MendsAClipOfAGltfAndKeepsTheRest) {
  skin::Character character = fixtures::mannequin();
  character.animations.pop_back();
  skin::Character good = character;
  fixtures::add_clip(good, "Nod", fixtures::wave());
  fixtures::add_clip(character, "Nod", popping(100));
  write("good.glb", fixtures::to_gltf(good).glb());
  fixtures::Gltf gltf = fixtures::to_gltf(character);
  gltf.json = replaced(gltf.json, "{", R"({"extensionsUsed":["OWN_x"],"extensions":{"OWN_x":{"k":[1,2]}},)");
  write("a.glb", gltf.glb());
  write("b.gltf", gltf.json);
  write("figure.bin", gltf.buffer);
  EXPECT_THAT(fix_all().of("motion.pop"), IsEmpty());
  EXPECT_THAT(files_under(".out"), ElementsAre("a.glb", "b.gltf"));
  write(".out/figure.bin", gltf.buffer);
  for (const std::string name : {".out/a.glb", ".out/b.gltf"}) {
    EXPECT_THAT(read(name), HasSubstr(R"("OWN_x":{"k":[1,2]})"));
    EXPECT_EQ(validator_errors(name), "");
    EXPECT_TRUE(is_same("good.glb", name));
  }

  write("c.fbx", fixtures::to_fbx(character).binary());
  EXPECT_THAT(audit({"fix", "--change-motion", "c.fbx"}).at("/repairs/0/reason"),
              HasSubstr("`animaudit convert c.fbx c.bvh --to bvh`"));
}

TEST_F(Fixing, FillsTheGapsInAnArrayOfRotations) {
  constexpr std::size_t frames = 30;
  constexpr std::size_t joints = 22;
  std::vector<double> poses(frames * joints * 3);
  std::vector<double> travel(frames * 3);
  for (std::size_t frame = 0; frame < frames; ++frame)
    poses[frame * joints * 3 + 50] = 0.02 * static_cast<double>(frame);
  const auto saved = [&] {
    return npy::write_npz(
        {npy::Array::of("poses", {frames, joints * 3}, poses), npy::Array::of("trans", {frames, 3}, travel)});
  };
  write("good.npz", saved());
  poses[10 * joints * 3 + 50] = NAN;
  travel[3 * 20 + 1] = NAN;
  write("a.npz", saved());
  EXPECT_THAT(audit({"fix", "--change-motion", "--out", ".out", "a.npz"}).of("motion.finite"), IsEmpty());
  EXPECT_TRUE(is_same("good.npz", ".out/a.npz"));
}

TEST_F(Fixing, RewritesWhatAndroidsParserThrowsOn) {
  configure("version = 1\n[rules]\n'lottie.runtime' = {version = '6.4.0'}\n");
  Json star = Json::parse(fixtures::star_lottie());
  Json& shape = star["layers"][0]["shapes"][0];
  const Json type = shape["ty"];
  shape.erase("ty");
  shape["ty"] = type;
  star["layers"][0]["hd"] = 0;
  star["layers"][0]["nm"] = nullptr;
  write("a.json", star.dump());
  EXPECT_THAT(audit().of("lottie.runtime"), testing::SizeIs(3));
  EXPECT_THAT(audit({"fix", "--out", ".out"}).rules(), IsEmpty());
  EXPECT_THAT(read(".out/a.json"), HasSubstr(R"("hd":false)"));
}

TEST_F(Fixing, OffersACloseSpellingInSarifAndNeverAppliesIt) {
  write("app/src/main/assets/star.json", fixtures::star_lottie());
  const std::string code = "fun é(view: LottieAnimationView) = view.setAnimation(\"stra.json\")";
  write("app/src/main/java/A.kt", code);
  commit();
  const Answer sarif = ask({"fix", "--write", "--format", "sarif"});
  EXPECT_EQ(
      sarif.at("/runs/0/results/0/fixes/0/artifactChanges/0/replacements/0"),
      R"({"deletedRegion":{"endColumn":64,"startColumn":55,"startLine":1},"insertedContent":{"text":"star.json"}})");
  EXPECT_EQ(read("app/src/main/java/A.kt"), code);
}

}  // namespace

}  // namespace animaudit::test
