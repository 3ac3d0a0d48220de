#include <gmock/gmock.h>

#include "oracles/io/archive.hpp"
#include "oracles/io/json.hpp"
#include "tests/support/lottie.hpp"

// A Lottie file by itself: reading it, what its player lacks, and its changes.
namespace animaudit::test {
namespace {

using fixtures::star_lottie;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Lottie : public testing::Test {
 protected:
  Audit on_android(const std::string& file, const std::string& version = "6.7.1") const {
    write_lottie_app(project, file, "", version);
    return project.audit();
  }

  Audit changed_to(const std::string& file, const std::string& old_file = star_lottie()) const {
    project.write("old.json", old_file);
    project.write("new.json", file);
    return project.audit({"diff", "old.json", "new.json"});
  }

  static std::string with_sorted_keys(const std::string& file) { return nlohmann::json::parse(file).dump(2); }

  Project project;
};

TEST_F(Lottie, IsFoundByContentInEachPacking) {
  const std::string long_asset = R"({"id":"i","p":")" + std::string(9000, 'a') + R"(.png"})";
  project.write("late.json", with_sorted_keys(star_with(R"("assets":[])", R"("assets":[)" + long_asset + "]")));
  project.write("marked.json", "\xEF\xBB\xBF" + star_lottie());
  project.write("a.lottie",
                io::write_archive({{"manifest.json", R"({"animations":[{"id":"a"}]})"}, {"a/a.json", star_lottie()}}));
  project.write("a.zip", io::write_archive({{"data.json", star_lottie()}, {"__MACOSX/._data.json", "x"}}));
  project.write("app.apk", io::write_archive({{"res/Xy.json", star_lottie()}, {"assets/other.json", "{}"}}));
  project.write("map.json", R"({"layers":[{"ty":1}],"width":3,"height":3})");
  project.write("site.zip", io::write_archive({{"data.json", star_lottie()}, {"index.html", "<p>"}}));
  const Audit audit = project.audit();
  EXPECT_THAT(audit.paths(), ElementsAre("a.lottie", "a.zip", "app.apk!res/Xy.json", "late.json", "marked.json"));
  EXPECT_THAT(audit.each("/assets", "/kind"), testing::Each("lottie"));
  EXPECT_THAT(audit.rules(), ElementsAre("file.unsupported"));
  EXPECT_EQ(audit.only("file.unsupported").path, "site.zip");
}

TEST_F(Lottie, DamageIsNamed) {
  for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
           {"cut.json", star_lottie().substr(0, 300), "the JSON is not valid"},
           {"cut.tgs", std::string("\x1F\x8B\x08\0\0\0\0\0\0\x03", 10), "it is cut short"},
           {"none.lottie", io::write_archive({{"manifest.json", "{}"}}), "holds no animation"},
           {"still.json", star_with(R"("op":60)", R"("op":0)"), "it has no frames"}}) {
    project.write(name, bytes);
    EXPECT_THAT(project.audit({"check", name}).only("lottie.syntax").message, HasSubstr(cause));
  }
}

TEST_F(Lottie, InspectListsWhatCodeCanName) {
  project.write("a.json", star_with_image());
  const Answer answer = project.ask({"inspect", "a.json", "--json"});
  EXPECT_THAT(answer.each("/markers", "/name"), ElementsAre("earn", "shine"));
  EXPECT_THAT(answer.each("/key_paths"), testing::Contains(R"(["Halo","Fill"])"));
  EXPECT_EQ(answer.at("/images/0/location"), "external");
  EXPECT_EQ(answer.number("/fps"), 30);
}

TEST_F(Lottie, OnlyReferencesThatCrashAreErrors) {
  const std::string user = R"({"ty":0,"nm":"Inner","refId":"c"})";
  for (const auto& [file, severity] : std::vector<std::array<std::string, 2>>{
           {star_with_layer(user), "error"},
           {star_with_layer(user, R"({"id":"c","layers":[)" + user + "]}"), "error"},
           {halo_with(R"("parent":9)"), "warning"},
           {halo_with(R"("tt":1,"tp":9)"), "warning"}}) {
    project.write("a.json", file);
    EXPECT_EQ(project.audit().only("lottie.reference").severity, severity) << file;
  }
}

TEST_F(Lottie, WhatAndroidsParserThrowsOnIsAnErrorOnlyThere) {
  for (const std::string& file :
       {star_with(R"("t":20,"s":[0],)", R"("t":20,"s":[0],"to":null,)"), star_with("5.7.0", "5.7"),
        halo_with(R"("hd":0)"), star_with(R"("t":0,"s":[20,20],)", R"("t":0,)"), with_sorted_keys(star_lottie()),
        star_with(R"("shapes":[)", R"("shapes":[{"ty":"sh","ks":{"k":{"v":[[0,0]]}}},)")}) {
    EXPECT_EQ(on_android(file).of("lottie.runtime").at(0).severity, "error") << file;
    const Project loose;
    loose.write("a.json", file);
    EXPECT_THAT(loose.audit().rules(), IsEmpty());
  }
}

TEST_F(Lottie, WhatIsIgnoredIsAWarningOnlyIfItShows) {
  const auto merging = [](const std::string& mode) {
    return star_with(R"({"ty":"fl")",
                     R"({"ty":"el","p":{"k":[0,0]},"s":{"k":[9,9]}},{"ty":"mm","mm":)" + mode + R"(},{"ty":"fl")");
  };
  const auto opacity = [](const std::string& expression) {
    return star_with(R"("k":100})", R"("k":100,"x":")" + expression + R"("})");
  };
  for (const std::string& file :
       {merging("3"), opacity("wiggle(2, 30)"), halo_with(R"("tt":3)"), halo_with(R"("ef":[{"ty":21}])")})
    EXPECT_EQ(on_android(file).only("lottie.runtime").severity, "warning") << file;
  for (const std::string& file : {merging("1"), opacity("effect('Fade')(1)"), opacity("loopOut()"),
                                  halo_with(R"("tt":3,"hd":true)"), halo_with(R"("ef":[{"ty":5},{"ty":21,"en":0}])")})
    EXPECT_THAT(on_android(file).rules(), IsEmpty()) << file;
  write_lottie_app(project, merging("3"), "view.enableMergePathsForKitKatAndAbove(true)");
  EXPECT_THAT(project.audit().rules(), IsEmpty());
}

TEST_F(Lottie, TheVersionMayBeInVersionsProperties) {
  project.write("versions.properties", "version.com.airbnb.android..lottie=6.4.1\n");
  EXPECT_THAT(on_android(halo_with(R"("bm":1)"), "_").only("lottie.runtime").message,
              HasSubstr("6.4.1 (app/build.gradle) ignores the blend mode multiply"));
}

TEST_F(Lottie, FormattingAndDefaultsAreNoChange) {
  EXPECT_THAT(changed_to(with_sorted_keys(star_lottie())).findings, IsEmpty());
  EXPECT_THAT(changed_to(halo_with(R"("hd":false,"sr":1,"bm":0,"ddd":0)")).findings, IsEmpty());
  EXPECT_THAT(changed_to(star_with("[100,100]", "[100.004,100,0]")).findings, IsEmpty());
  EXPECT_THAT(
      changed_to(replaced(star_with(R"({"t":59,"s":[72]})", R"({"t":59})"), R"("s":[0],)", R"("s":[0],"e":[72],)"))
          .findings,
      IsEmpty());
}

TEST_F(Lottie, AChangedValueNamesItsLayerAndFrames) {
  const Found found = changed_to(star_with("[72]", "[90]")).only("golden.pose");
  EXPECT_EQ(found.message, "in the layer 'Star', the rotation went from 72 to 90°");
  EXPECT_THAT(found.first_frame, testing::AllOf(testing::Gt(20), testing::Lt(26)));
  EXPECT_EQ(found.last_frame, 59);
  EXPECT_THAT(changed_to(star_with(R"("x":0.3)", R"("x":0.9)")).only("golden.pose").message, HasSubstr("the scale"));
  EXPECT_THAT(changed_to(star_with("0.2,0.4", "0.5,0.4")).only("golden.pose").message,
              HasSubstr("'Fill' of the layer 'Halo', the colour"));
  EXPECT_THAT(changed_to(halo_with(R"("parent":1)")).only("golden.structure").message, HasSubstr("the parent"));
  EXPECT_THAT(changed_to(replaced(star_with_text(), "Hi", "Ho"), star_with_text()).only("golden.structure").message,
              HasSubstr("from 'Hi' to 'Ho'"));
}

TEST_F(Lottie, LayersArePairedThroughRenamesAndNamesakes) {
  EXPECT_THAT(changed_to(star_with("Halo", "Ring")).findings,
              ElementsAre(testing::Field(&Found::message, "the layer 'Halo' is gone; it seems to be 'Ring' now")));
  Json swapped = Json::parse(star_with("Halo", "Star"));
  std::swap(swapped["layers"][0], swapped["layers"][1]);
  EXPECT_THAT(changed_to(swapped.dump(), star_with("Halo", "Star")).findings,
              ElementsAre(testing::Field(&Found::message, HasSubstr("in another order"))));
}

TEST_F(Lottie, AClipToIllustratorsArtboardIsHarmless) {
  const std::string flat = "[[0,0],[0,0],[0,0],[0,0]]";
  const std::string board =
      R"({"ty":"sh","ks":{"k":{"v":[[0,0],[900,0],[900,900],[0,900]],"i":)" + flat + R"(,"o":)" + flat + "}}},";
  const std::string clip = R"({"ty":"mm","mm":4},{"ty":"fl")";
  EXPECT_THAT(on_android(star_with(R"({"ty":"fl")", board + board + clip)).rules(), IsEmpty());
  EXPECT_THAT(on_android(star_with(R"({"ty":"fl")", board + clip)).rules(), ElementsAre("lottie.runtime"));
}

TEST_F(Lottie, AGoldenSeesALostMarkerAndWhoUsesIt) {
  write_lottie_app(project, star_lottie(), "view.setMinFrame(\"shine\")");
  project.bless();
  project.write(star_in_app, Json::parse(star_lottie()).dump(4));
  EXPECT_THAT(project.audit().findings, IsEmpty());
  project.write(star_in_app, star_with("shine", "glow"));
  EXPECT_THAT(project.audit().rules(), testing::UnorderedElementsAre("android.reference", "lottie.breaking"));
  project.write("old.json", star_lottie());
  EXPECT_THAT(project.audit({"diff", "old.json", star_in_app}).messages("lottie.breaking").at(0),
              HasSubstr("'shine' is gone; it is used at app/src/main/java/Screen.kt:4"));
}

TEST_F(Lottie, IsDrawnWithoutItsExpressions) {
  project.write("old.json", star_lottie());
  project.write("new.json", star_with("0.2,0.4", "0.9,0.4"));
  EXPECT_GT(project.audit({"diff", "--render", "old.json", "new.json"}).only("golden.pixels").measured, 1000);
  project.write("new.json", replaced_everywhere(star_lottie(), R"("k":100})", R"("k":0,"x":"var $bm_rt = 100;"})"));
  EXPECT_THAT(project.audit({"check", "--render"}).only("visual.blank").path, "new.json");
  EXPECT_EQ(project.run({"render", "old.json", "--frames", "0,30", "--out", "star.png"}).status, 0);
  EXPECT_THAT(project.refusal({"render", "old.json", "--frames", "60", "--out", "star.png"}),
              HasSubstr("the last is 59"));
}

}  // namespace
}  // namespace animaudit::test
