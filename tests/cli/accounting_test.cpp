// Every file is checked, excluded or counted, and what was judged once stays judged.

#include <gmock/gmock.h>

#include "oracles/io/archive.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Accounting : public testing::Test, protected Repository {};

TEST_F(Accounting, AFolderThatGitTracksIsNeverSkippedForItsName) {
  write("package.json", "{}");
  for (const char* path : {"build/a.bvh", ".store/b.bvh"}) write(path, fixtures::wave());
  write("c.bvh", fixtures::wave());
  EXPECT_THAT(audit().paths(), ElementsAre("c.bvh"));
  commit();
  EXPECT_THAT(audit().paths(), ElementsAre(".store/b.bvh", "build/a.bvh", "c.bvh"));
  write("build/a.bvh", fixtures::walk());
  EXPECT_THAT(audit({"diff", "--against", "main"}).each("/assets", "/change"),
              ElementsAre("changed", "unchanged", "unchanged"));
}

TEST_F(Accounting, WhatGitIgnoresOrUnityWritesIsSkipped) {
  write(".gitignore", "/scratch/\n*.bvh\n");
  write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2021.3.6f1\n");
  for (const char* path : {"Assets/a.bvh", "Library/b.bvh", "scratch/c.bvh"}) write(path, fixtures::wave());
  EXPECT_THAT(audit().paths(), ElementsAre("Assets/a.bvh"));
  EXPECT_THAT(run({"check"}).err, HasSubstr("git ignores scratch, so that was not searched"));
  configure("[golden]");
  ASSERT_EQ(run({"bless", "scratch"}).status, 0);
  EXPECT_THAT(audit().paths(), ElementsAre("Assets/a.bvh", "scratch/c.bvh"));
}

TEST_F(Accounting, AnArchiveWithAnimationIsCounted) {
  write("a.bvh", fixtures::wave());
  write("notes.txt", "no animation");
  shell(
      "zip -q notes.zip notes.txt && tar czf notes.tgz notes.txt && zip -q clips.zip a.bvh && tar czf clips.tgz a.bvh");
  const Audit result = audit();
  EXPECT_THAT(result.each("/other_files", "/path"), ElementsAre("clips.tgz", "clips.zip"));
  EXPECT_EQ(result.number("/summary/not_checked"), 2);
}

TEST_F(Accounting, AnAppsPackageThatIsNotReadIsCounted) {
  write("a.bvh", fixtures::wave());
  write("Payload/A.app/lamp.riv", "RIVE");
  write("base.apk", "PK");
  write("notes.txt", "no animation");
  shell("zip -qrm app.ipa Payload && zip -qm app.xapk base.apk && zip -qm tool.jar notes.txt");
  EXPECT_THAT(audit().each("/other_files", "/path"), ElementsAre("app.ipa", "app.xapk"));
}

TEST_F(Accounting, AFileThatCannotShowWhatItHoldsIsCounted) {
  write("a.bvh", fixtures::wave());
  for (const char* name : {"zeroed.pkl", "zeroed.json", "zeroed.txt"}) write(name, std::string(4096, '\0'));
  write("settings.pkl", "amends \"base.pkl\"\n");
  write("star.json", fixtures::star_lottie());
  shell(
      "iconv -t utf-16le star.json >le.json && iconv -t utf-16be star.json >be.json && iconv -t utf-32 star.json "
      ">wide.json");
  const Audit result = audit();
  EXPECT_THAT(result.each("/other_files", "/path"),
              ElementsAre("be.json", "le.json", "wide.json", "zeroed.json", "zeroed.pkl", "zeroed.txt"));
  EXPECT_THAT(result.messages("file.unsupported"), testing::Contains(HasSubstr("UTF-16 without a byte-order mark")));
}

TEST_F(Accounting, ABuildScriptThatCannotBeReadFailsEveryRun) {
  write_lottie_app(*this, fixtures::star_lottie());
  shell("iconv -t utf-16le app/build.gradle >.wide && mv .wide app/build.gradle");
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(audit({"check", "--cache", ".cache"}).only("file.unreadable").path, "app/build.gradle");
}

TEST_F(Accounting, UnrealsPackagesAreCountedUnlessTheyShowNoAnimation) {
  const std::string magic = "\xC1\x83\x2A\x9E";
  write("a.bvh", fixtures::wave());
  write("Run.uasset", magic + "/Script/Engine AnimSequence");
  write("Rock.uasset", magic + "/Script/Engine StaticMesh");
  write("Sealed.uasset", "encrypted");
  EXPECT_THAT(audit().each("/other_files", "/path"), ElementsAre("Run.uasset", "Sealed.uasset"));
}

TEST_F(Accounting, ALottieArchiveThatIsCutShortStays) {
  write("star.json", fixtures::star_lottie());
  shell("gzip -c star.json | head -c -40 > a.json.gz && zip -q whole star.json && head -c -40 whole.zip > b.zip");
  const Audit result = audit();
  EXPECT_EQ(result.only("lottie.syntax").path, "a.json.gz");
  EXPECT_EQ(result.only("file.unsupported").path, "b.zip");
}

TEST_F(Accounting, AFolderOfArraysIsOneTake) {
  const Json take = lifting_take("mediapipe33");
  for (std::size_t frame = 0; frame < take["frames"].size(); ++frame) {
    std::vector<double> row;
    for (const Json& point : take["frames"][frame])
      row.insert(row.end(), {point[0].get<double>() / 1920, point[1].get<double>() / 1920, 0, 0.9});
    row.resize(258);
    write(fmt::format("hello/{}.npy", frame), npy::write_npy(npy::Array::of("", {row.size()}, row)));
  }
  EXPECT_THAT(audit().paths(), ElementsAre("hello"));
}

TEST_F(Accounting, OneFileThatIsNoLongerATakeDoesNotStopADiff) {
  const std::string table = as_wide_csv(lifting_take("mediapipe33"));
  write("old/take.csv", table);
  write("new/take.csv", table.substr(0, table.find('\n') + 1));
  write("old/a.bvh", fixtures::wave());
  write("new/a.bvh", popping(20));
  EXPECT_THAT(audit({"diff", "old", "new"}).each("/assets", "/change"), ElementsAre("unreadable", "changed"));
}

TEST_F(Accounting, ADiffSaysWhatChangedOutsideASparseCheckout) {
  for (const char* path : {"in/a.bvh", "out/b.bvh"}) write(path, fixtures::wave());
  commit();
  write("out/b.bvh", fixtures::walk());
  commit();
  shell("git sparse-checkout set in");
  const Audit result = audit({"diff", "--against", "HEAD~"});
  EXPECT_THAT(result.rules(), ElementsAre("file.absent"));
  EXPECT_EQ(result.only("file.absent").path, "out/b.bvh");
}

TEST_F(Accounting, ARunThatOnlySkipsJudgedNothing) {
  write("a.bvh", fixtures::wave());
  EXPECT_THAT(refusal({"check", "--select", "motion.frame-rate"}), HasSubstr("no rule ran"));
  commit();
  EXPECT_EQ(run({"diff", "--against", "main", "--select", "motion"}).status, 0);
  write("a.bvh", fixtures::walk());
  EXPECT_THAT(refusal({"diff", "--against", "main", "--select", "motion"}), HasSubstr("no rule ran"));
}

TEST_F(Accounting, AProjectWithNoGoldensGetsOneFindingAndFailsARelease) {
  configure("[golden]");
  for (const char* path : {"a.bvh", "b.bvh"}) write(path, fixtures::wave());
  EXPECT_EQ(audit().only("golden.new").path, "animaudit.toml");
  EXPECT_EQ(audit({"check", "--profile", "release"}).only("golden.new").severity, "error");
  ASSERT_EQ(run({"bless", "a.bvh"}).status, 0);
  const Found found = audit({"check", "--profile", "release"}).only("golden.new");
  EXPECT_EQ(found.path + " " + found.severity, "b.bvh error");
}

TEST_F(Accounting, ARuleThatJudgedTheGoldenMustStillJudge) {
  write_lottie_app(*this, fixtures::star_lottie());
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
  write("app/build.gradle", "dependencies { }");
  EXPECT_THAT(audit().only("golden.structure").message,
              HasSubstr("lottie.runtime judged it when it was blessed, and now cannot"));
}

TEST_F(Accounting, ARuleThatCouldJudgeTheOldSideMustJudgeTheNew) {
  write("raw.bvh", fixtures::walk(60));
  write("short.bvh", fixtures::walk(40));
  EXPECT_THAT(audit({"diff", "raw.bvh", "short.bvh", "--contract", "foot-cleanup", "--select", "cleanup.foot-slide"})
                  .only("cleanup.foot-slide")
                  .message,
              HasSubstr("cannot judge the new: the joints or the frame counts differ"));
}

TEST_F(Accounting, ALinkThatIsPointedElsewhereFailsItsGolden) {
  write("v1/a.bvh", fixtures::wave());
  write("v2/a.bvh", popping(5));
  shell("ln -s v1 current && ln -s v1/a.bvh latest.bvh");
  bless();
  EXPECT_THAT(audit().rules(), IsEmpty());
  shell("ln -sfn v2 current && ln -sf v2/a.bvh latest.bvh");
  Names failed;
  for (const Found& found : audit().of("golden.pose")) failed.push_back(found.path);
  EXPECT_THAT(failed, ElementsAre("current/a.bvh", "latest.bvh"));
}

TEST_F(Accounting, ShardsOfOtherContentsOfOneSizeDoNotMerge) {
  write("a.bvh", fixtures::wave());
  write("b.bvh", fixtures::wave());
  commit();
  run({"check", "--shard", "1/2", "--report", "json=1.json"});
  write("b.bvh", replaced(read("b.bvh"), "Head", "Hood"));
  run({"check", "--shard", "2/2", "--report", "json=2.json"});
  EXPECT_THAT(refusal({"merge", "1.json", "2.json"}), HasSubstr("shards of different runs"));
}

TEST_F(Accounting, NoOutputReplacesAnAssetUnasked) {
  write("a.bvh", fixtures::wave());
  write("b.bvh", fixtures::walk());
  write("star.json", fixtures::star_lottie());
  EXPECT_THAT(refusal({"convert", "a.bvh", "b.bvh", "--to", "bvh"}), HasSubstr("--force replaces it"));
  EXPECT_THAT(refusal({"check", "a.bvh", "--report", "json=star.json"}), HasSubstr("is an asset"));
  write("photo.json", star_with_image());
  write("images/img_0.png", "an image");
  EXPECT_THAT(refusal({"render", "star.json", "--out", "images/img_0.png"}), HasSubstr("--force replaces it"));
  EXPECT_EQ(read("b.bvh"), fixtures::to_bvh(fixtures::walk()));
  EXPECT_EQ(read("star.json"), fixtures::star_lottie());
  EXPECT_EQ(run({"convert", "a.bvh", "b.bvh", "--to", "bvh", "--force"}).status, 0);
}

TEST_F(Accounting, EachAnimationOfADotLottieIsDrawnToItsEnd) {
  std::string keys = R"({"t":0,"s":[0],"h":1})";
  for (int frame = 400; frame < 445; frame += 2)
    keys += fmt::format(R"(,{{"t":{},"s":[{}],"h":1}})", frame, frame / 2 % 2 * 100);
  const std::string strobe =
      R"({"v":"5.7.0","fr":30,"ip":0,"op":445,"w":50,"h":50,"layers":[{"ty":1,"sc":"#ffffff","sw":50,"sh":50,"ip":0,"op":445,"st":0,"ks":{"o":{"a":1,"k":[)" +
      keys + "]}}}]}";
  write("two.lottie", io::write_archive({{"manifest.json", R"({"animations":[{"id":"a"},{"id":"b"}]})"},
                                         {"a/a.json", fixtures::star_lottie()},
                                         {"a/b.json", strobe}}));
  const Found flash = audit({"check", "--render"}).only("visual.flash");
  EXPECT_EQ(flash.subject, "b");
  EXPECT_GT(flash.last_frame, 400);
}

}  // namespace
}  // namespace animaudit::test
