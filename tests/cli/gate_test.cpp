#include <gmock/gmock.h>

#include <cmath>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/rive_project.hpp"

// The ways in which a gate could pass by accident.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Accident : public testing::Test, protected Repository {
 protected:
  Accident() { write("walk.bvh", fixtures::walk()); }

  Audit since(const std::string& revision = "HEAD") const { return audit({"check", "--since", revision}); }
  /// A submodule of that name, with one commit.
  void add_submodule(const std::string& name) const {
    shell(
        "git init -q .origin && git -C .origin commit -q --allow-empty -m first && echo .origin >> .git/info/exclude "
        "&& "
        "git -c protocol.file.allow=always submodule add -q \"$PWD/.origin\" " +
        name);
  }
  void commit_in(const std::string& folder) const { shell("cd " + folder + " && git add -A && git commit -qm change"); }
};

const std::string sixty_fps = "rules.motion.frame-rate.fps = 60\n";

/// One node, whose clip is packed with a version of meshopt that does not exist yet.
const std::string undecodable_gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Root"}],
  "buffers": [{"byteLength": 8, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8="},
              {"byteLength": 3, "uri": "data:application/octet-stream;base64,ogAA"},
              {"byteLength": 32, "extensions": {"KHR_meshopt_compression": {"fallback": true}}}],
  "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 2, "byteLength": 32, "extensions": {"KHR_meshopt_compression":
                  {"buffer": 1, "byteLength": 3, "byteStride": 16, "count": 2, "mode": "ATTRIBUTES"}}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC4"}],
  "animations": [{"name": "Turn", "samplers": [{"input": 0, "output": 1}],
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]})";

TEST_F(Accident, SinceAuditsWhatAnExpiredWaiverCovered) {
  configure(sixty_fps + "[[waiver]]\nrule = 'motion'\npath = 'walk.bvh'\nreason = 'for now'\nexpires = 2020-01-31");
  write("other.bvh", fixtures::walk(60, 60));
  commit();
  EXPECT_THAT(since().paths(), ElementsAre("walk.bvh"));
  EXPECT_THAT(since().rules(), Contains("motion.frame-rate"));
}

TEST_F(Accident, SinceHoldsAChangedPackageToTheSources) {
  write(raw_pet, to_riv(pet()));
  write_package(*this, "app.aab", {{"base/res/raw/pet.riv", to_riv(pet())}});
  commit();
  write_package(*this, "app.aab", {{"base/other", "x"}});
  EXPECT_EQ(since().only("android.packaged").path, raw_pet);
}

TEST_F(Accident, SinceAuditsAnIgnoredPathThatIsNamedAndSaysWhenItIsNot) {
  write(".gitignore", "out\nloose.bvh\n");
  commit();
  write("out/a.bvh", "");
  write("loose.bvh", "");
  EXPECT_THAT(run({"check", "--since", "HEAD"}).err,
              testing::AllOf(HasSubstr("git ignores out,"), HasSubstr("git ignores loose.bvh")));
  EXPECT_THAT(audit({"check", "--since", "HEAD", "out"}).rules(), ElementsAre("file.empty"));
}

TEST_F(Accident, SinceSeesGoldensInASubmodule) {
  add_submodule("golden");
  bless();
  commit_in("golden");
  write("walk.bvh", fixtures::walk(50));
  bless();
  commit_in("golden");
  commit();
  shell("git -C golden checkout -q HEAD~");
  EXPECT_THAT(since().rules(), Contains("golden.structure"));
}

TEST_F(Accident, SinceSeesAConfigurationThatIsALinkIntoASubmodule) {
  add_submodule("policy");
  write("policy/game.toml", "");
  commit_in("policy");
  link("animaudit.toml", "policy/game.toml");
  commit();
  write("policy/game.toml", sixty_fps);
  commit_in("policy");
  EXPECT_THAT(since().rules(), ElementsAre("motion.frame-rate"));
}

TEST_F(Accident, AnEditThatGitMissesIsSeen) {
  shell("git config core.trustctime false && touch -d @1600000000 walk.bvh");
  commit();
  audit({"check", "--cache", ".cache"});
  write("walk.bvh", replaced(read("walk.bvh"), "Frame Time: 0.03", "Frame Time: x.03"));
  ASSERT_THAT(shell("touch -d @1600000000 walk.bvh && git status --short"), IsEmpty());
  EXPECT_EQ(audit({"check", "--cache", ".cache"}).status, 1);
  EXPECT_EQ(since().status, 1);
}

TEST_F(Accident, ASubmoduleThatIsNotCheckedOutIsANoteUntilItChanges) {
  add_submodule("art");
  commit();
  write("art/run.bvh", fixtures::walk());
  commit_in("art");
  commit();
  shell("git submodule deinit -q -f art");
  EXPECT_EQ(audit().only("file.absent").severity, "note");
  EXPECT_EQ(since("HEAD~").only("file.absent").severity, "warning");
  EXPECT_EQ(since("HEAD~").number("/summary/not_checked"), 1);
  EXPECT_THAT(since().findings, IsEmpty());
}

TEST_F(Accident, AChangeOutsideASparseCheckoutIsSaid) {
  write("far/old.bvh", fixtures::walk());
  commit();
  write("far/new.bvh", "");
  commit();
  shell("git sparse-checkout set near");
  EXPECT_EQ(since("HEAD~").only("file.absent").path, "far/new.bvh");
  EXPECT_THAT(run({"check"}).out, HasSubstr("; 2 files not checked."));
}

TEST_F(Accident, AGoldenOutsideASparseCheckoutIsNotTakenForNone) {
  shell("mkdir near && mv walk.bvh near && animaudit init && animaudit bless");
  commit();
  shell("git sparse-checkout set near");
  EXPECT_THAT(audit().messages("file.absent"), ElementsAre(HasSubstr("its golden lies outside")));
  EXPECT_EQ(audit().number("/summary/not_checked"), 1);
}

TEST_F(Accident, BlessKeepsTheGoldensOfWhatIsNotCheckedOut) {
  add_submodule("art");
  write("art/run.bvh", fixtures::walk());
  write("far/old.bvh", fixtures::walk());
  commit_in("art");
  shell("animaudit init && animaudit bless");
  commit();
  shell("git submodule deinit -q -f art && git sparse-checkout set --skip-checks art golden && animaudit bless");
  EXPECT_THAT(shell("git status --short"), IsEmpty());
}

TEST_F(Accident, AFileThatBecomesALinkIsHeldToItsOwnGolden) {
  write("pop.bvh", fixtures::to_bvh(popping(70.37)));
  shell("animaudit init && animaudit bless --force && ln -sf pop.bvh walk.bvh");
  EXPECT_EQ(audit({"check", "--select", "golden"}).only("golden.structure").path, "walk.bvh");
}

TEST_F(Accident, ALinkIsHeldToTheContractOfItsFolder) {
  configure("[[override]]\npaths = ['game']\n" + sixty_fps);
  shell("mkdir game && ln -s ../walk.bvh game/walk.bvh");
  EXPECT_EQ(audit().only("motion.frame-rate").path, "game/walk.bvh");
}

TEST_F(Accident, OneKnownRenameDoesNotCoverAnother) {
  configure("rules.skeleton.topology.reference = 'walk.bvh'");
  write("a.bvh", replaced(read("walk.bvh"), "JOINT Spine", "JOINT Back"));
  audit({"check", "--write-baseline", "known.jsonl"});
  EXPECT_EQ(audit({"check", "--baseline", "known.jsonl"}).status, 0);
  write("a.bvh", replaced(read("a.bvh"), "JOINT RightLeg", "JOINT Shin"));
  EXPECT_THAT(audit({"check", "--baseline", "known.jsonl"}).rules(), Contains("skeleton.topology"));
}

TEST_F(Accident, OnlyOneSavedAgainCopyInheritsALineInEveryKindOfRun) {
  write("old.bvh", popping(70.37));
  audit({"check", "--write-baseline", "known.jsonl"});
  configure("baseline = 'known.jsonl'");
  remove("old.bvh");
  write("a.bvh", fixtures::to_bvh(popping(70.37)) + "\n");
  commit();
  write("b.bvh", fixtures::to_bvh(popping(70.37)) + "\n\n");
  EXPECT_EQ(audit().only("motion.pop").path, "b.bvh");
  EXPECT_EQ(since().only("motion.pop").path, "b.bvh");
  shell("for i in 1 2 3; do animaudit check --shard $i/3 --report json=.$i.json; done");
  EXPECT_EQ(audit({"merge", ".1.json", ".2.json", ".3.json"}).only("motion.pop").path, "b.bvh");
}

TEST_F(Accident, ABlessedFileThatIsNoLongerRecognisedIsAnError) {
  write("bend.json", fixtures::gf5_elbow_bend(40));
  configure("[golden]");
  ASSERT_EQ(run({"bless", "walk.bvh", "bend.json"}).status, 0);
  for (const auto& [content, rule] : std::map<std::string, std::string>{
           {"", "file.empty"}, {lfs_pointer_text(), "file.lfs-pointer"}, {"{}", "gf5.syntax"}}) {
    write("bend.json", content);
    EXPECT_THAT(audit().rules(), ElementsAre(rule));
  }
}

TEST_F(Accident, FramesThatArePointersAreAnError) {
  for (const char* name : {"pose/000.json", "pose/001.json", "pose/002.json"}) write(name, lfs_pointer_text());
  EXPECT_EQ(audit().only("file.lfs-pointer").path, "pose");
}

TEST_F(Accident, WhatLooksLikeAnimationIsNamedAndCounted) {
  write("network.pt", "PK\3\4 state_dict");
  write("settings.pkl", "amends \"base.pkl\"");
  write("run.scn", "RSCC");
  write("theme.tres", R"([gd_resource type="Theme" format=3])");
  write("hero.skel.bytes", "spine");
  write_package(*this, "app.apk", {{"assets/hero.skel", "spine"}, {"assets/empty.glb", ""}});

  const Audit result = audit();
  Names named;
  for (const Found& finding : result.of("file.unsupported")) named.push_back(finding.path);
  EXPECT_THAT(named, ElementsAre("app.apk!assets/hero.skel", "hero.skel.bytes", "run.scn"));
  EXPECT_THAT(result.messages("file.unsupported")[1], HasSubstr("Spine"));
  EXPECT_EQ(result.only("file.empty").path, "app.apk!assets/empty.glb");
  EXPECT_EQ(result.number("/summary/not_checked"), 3);
  EXPECT_THAT(run({"check", "--ignore", "file"}).out, testing::EndsWith("; 3 files not checked.\n"));
}

TEST_F(Accident, WhatCannotBeDecodedFailsAContractAndIsNeverEquivalent) {
  write("a.gltf", undecodable_gltf);
  EXPECT_EQ(audit({"check", "a.gltf"}).status, 0);
  EXPECT_EQ(audit({"diff", "a.gltf", "a.gltf"}).at("/assets/0/change"), "unreadable");
  configure(sixty_fps);
  EXPECT_THAT(audit({"check", "a.gltf"}).only("motion.frame-rate").message, HasSubstr("cannot be checked"));
  configure("rules.clip.sync.group = 'all'");
  EXPECT_THAT(audit({"check", "a.gltf"}).only("clip.sync").message, HasSubstr("cannot be decoded"));
}

TEST_F(Accident, AKnownPopDoesNotCoverANewOneOnAnotherJoint) {
  motion::Motion clip = popping(120);
  write("a.bvh", clip);
  audit({"check", "--write-baseline", "known.jsonl"});
  fixtures::turn(clip, "LeftHand", {20, 20}, 60);
  write("a.bvh", clip);
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(audit({"check", "--baseline", "known.jsonl", "--cache", ".cache"}).only("motion.pop").message,
                HasSubstr("the baseline has it without 'LeftHand'"));
}

TEST_F(Accident, AKnownZeroDoesNotCoverANewNaN) {
  write("std.npy", npy::write_npy(npy::Array::of("std", {3}, {0, 1, 1})));
  audit({"check", "--write-baseline", "known.jsonl"});
  write("std.npy", npy::write_npy(npy::Array::of("std", {3}, {0, 1, std::nan("")})));
  EXPECT_THAT(audit({"check", "--baseline", "known.jsonl"}).rules(), ElementsAre("tensor.normalization"));
}

TEST_F(Accident, BaselineThenBlessGuardsEveryAsset) {
  configure("baseline = 'known.jsonl'\n" + sixty_fps + "[golden]");
  write("broken.bvh", "HIERARCHY\nROOT");
  audit({"check", "--write-baseline", "known.jsonl"});
  EXPECT_THAT(read("known.jsonl"), Not(HasSubstr("golden.new")));
  EXPECT_THAT(run({"bless"}).out, HasSubstr("2 added"));
  EXPECT_THAT(audit().rules(), IsEmpty());

  write("walk.bvh", fixtures::walk(50));
  write("broken.bvh", "HIERARCHY\n\nROOT");
  EXPECT_THAT(audit().rules(), ElementsAre("golden.structure", "golden.structure"));
}

TEST_F(Accident, RunsThatWriteOneBaselineAtOnceLoseNoLines) {
  configure("");
  for (int i = 0; i < 8; ++i) write(fmt::format("{}.bvh", i), popping(70 + i));
  shell("for i in $(seq 0 7); do animaudit check --write-baseline known.jsonl $i.bvh & done; wait");
  EXPECT_EQ(audit({"check", "--baseline", "known.jsonl"}).number("/summary/baselined"), 8);
}

TEST_F(Accident, AnEmptyValueIsRefused) {
  for (const char* flag : {"--config", "--profile", "--fail-on", "--select", "--format", "--motion"})
    EXPECT_THAT(refusal({"check", flag, ""}), HasSubstr("it is empty")) << flag;
}

TEST_F(Accident, ANamedFoldersOwnConfigurationIsMentioned) {
  write("game/clips/a.bvh", fixtures::walk());
  write("game/animaudit.toml", sixty_fps);
  EXPECT_THAT(run({"check", "game/clips"}).err, HasSubstr("game/animaudit.toml is not used"));
  EXPECT_THAT(run({"check", "game", "--config", "game/animaudit.toml"}).err, IsEmpty());
}

TEST_F(Accident, DiffAgainstReadsWhatLfsWasToldToSkip) {
  shell("git lfs install --local --skip-smudge && git lfs track '*.bvh'");
  commit();
  write("walk.bvh", read("walk.bvh") + "\n");
  EXPECT_EQ(audit({"diff", "--against", "HEAD"}).at("/assets/0/change"), "equivalent");
}

TEST_F(Accident, GoldensAreNoAndroidResources) {
  write(raw_pet, to_riv(pet()));
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
}

TEST_F(Accident, BlessRemovesWhatAKilledRunLeft) {
  write("golden/clips/.animaudit-0123456789abcdef.tmp", "half");
  write("golden/notes.tmp", "mine");
  bless();
  EXPECT_FALSE(has("golden/clips"));
  EXPECT_TRUE(has("golden/notes.tmp"));
}

TEST_F(Accident, TheCacheDropsItsOldestRecordsAndNothingElse) {
  configure("cache = '.cache'\ncache_size = 1");
  const std::string old_record(38, 'a');
  for (int folder = 0; folder < 256; ++folder) {
    write(fmt::format(".cache/{:02x}/{}", folder, old_record), std::string(4090, 'x'));
    write(fmt::format(".cache/{:02x}/mine", folder), "x");
  }
  audit();
  EXPECT_EQ(shell("find .cache -name " + old_record + " | wc -l; find .cache -name mine | wc -l"), "255\n256\n");
  EXPECT_THAT(run({"check", "--verbose"}).err, HasSubstr("the cache had 1 of"));
}

}  // namespace
}  // namespace animaudit::test
