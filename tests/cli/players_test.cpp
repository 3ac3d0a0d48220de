#include <gmock/gmock.h>

#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/picture/pictures.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/repository.hpp"

// Each file is judged by the player that loads it.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Players : public testing::Test, protected Repository {
 protected:
  /// A dotLottie with these members, in this order.
  void pack(const std::string& name, const std::vector<std::pair<std::string, std::string>>& members) const {
    std::string names;
    for (const auto& [member, text] : members) {
      write(".staging/" + member, text);
      names += " " + member;
    }
    write(name, "");
    shell("rm " + name + " && cd .staging && zip -q ../" + name + names);
  }
  void make_flutter(const std::string& dependency, const std::string& code) const {
    write("pubspec.yaml", "dependencies:\n  " + dependency + "\nflutter: {assets: [assets/]}");
    write("lib/main.dart", "import 'package:rive/rive.dart';\n" + code);
  }
};

TEST_F(Players, EachPlaysItsOwnMemberOfAnArchive) {
  const std::vector<std::pair<std::string, std::string>> members{
      {"manifest.json", R"({"animations": [{"id": "star"}]})"},
      {"a/star.json", fixtures::star_lottie()},
      {"t/dark.json", "{}"}};
  pack("assets/star.lottie", members);
  make_flutter("lottie: ^3.0.0", "final a = Lottie.asset('assets/star.lottie');");
  EXPECT_THAT(audit().messages("lottie.runtime"), ElementsAre(HasSubstr("the default one plays manifest.json")));
  make_flutter("lottie: ^3.0.0", "final a = Lottie.asset('assets/star.lottie', decoder: LottieComposition.decodeZip);");
  EXPECT_THAT(audit().messages("lottie.runtime"), ElementsAre(HasSubstr("its `decoder` plays manifest.json")));
  make_flutter("lottie: ^3.0.0",
               "final a = Lottie.asset('assets/star.lottie', decoder: LottieComposition.decodeGZip);");
  EXPECT_THAT(audit().messages("lottie.runtime"), ElementsAre(HasSubstr("its `decoder` knows only gzip")));
  make_flutter("lottie: ^3.0.0", "final a = Lottie.asset('assets/star.lottie', decoder: fromElsewhere);");
  EXPECT_EQ(audit().only("lottie.runtime").severity, "note");
  const auto pick_from = [&](const std::string& folder) {
    make_flutter(
        "lottie: ^3.0.0",
        "pick(b) => LottieComposition.decodeZip(b, filePicker: (all) => all.firstWhere((f) => f.name.startsWith('" +
            folder + "')));\nfinal a = Lottie.asset('assets/star.lottie', decoder: pick);");
    return audit().messages("lottie.runtime");
  };
  EXPECT_THAT(pick_from("animations/"),
              ElementsAre(HasSubstr("begins with 'animations/', and the animation is a/star.json")));
  EXPECT_THAT(pick_from("a/"), IsEmpty());
  configure("[rules]\nlottie.runtime.version = '6.7.1'");
  EXPECT_THAT(audit().messages("lottie.runtime"),
              ElementsAre(HasSubstr("last JSON file, t/dark.json, is no animation")));
}

TEST_F(Players, ReactNativeTakesAnArchiveOnlySinceItsSixthVersion) {
  pack("star.lottie",
       {{"manifest.json", R"({"animations": [{"id": "star"}]})"}, {"animations/star.json", fixtures::star_lottie()}});
  write("App.jsx", "import Lottie from 'lottie-react-native'\nconst a = <Lottie source={require('./star.lottie')} />");
  const auto with = [&](const std::string& range) {
    write("package.json", R"({"dependencies": {"lottie-react-native": ")" + range + "\"}}");
    return audit().messages("lottie.runtime");
  };
  const auto refusal = testing::Contains(HasSubstr("takes an archive only since 6.1.0"));
  EXPECT_THAT(with("^5.1.6"), refusal);
  EXPECT_THAT(with("^6.0.0"), testing::Not(refusal));
  write("yarn.lock", "\"lottie-react-native@npm:^6.0.0\":\n  version: 6.0.1\n");
  EXPECT_THAT(with("^6.0.0"), refusal);
}

TEST_F(Players, EachLooksForAnImageInItsOwnPlace) {
  const std::string png = picture::to_png(picture::Image(8, 8));
  const auto pack_with = [&](const std::string& name, const std::string& image) {
    pack(name, {{"a/star.json", star_with_image()},
                {"manifest.json", R"({"animations": [{"id": "star"}], "version": "2"})"},
                {image, png}});
    return audit().messages("lottie.asset");
  };
  make_flutter("lottie: ^3.0.0", "final a = Lottie.asset('assets/a.lottie');");
  EXPECT_THAT(pack_with("assets/a.lottie", "IMAGES/img_0.png"), IsEmpty());
  EXPECT_THAT(pack_with("assets/a.lottie", "i/img_0.png"), ElementsAre(HasSubstr("for the image images/img_0.png")));
  shell("rm -r pubspec.yaml lib assets");

  write("package.json", R"({"dependencies": {"@lottiefiles/dotlottie-react": "0.15.2", "lottie-web": "5"}})");
  const std::string dot_lottie = "import { DotLottieReact } from '@lottiefiles/dotlottie-react'\n<DotLottieReact src=";
  write("a.jsx", dot_lottie + "'/a.lottie'/>");
  EXPECT_THAT(pack_with("public/a.lottie", "i/img_0.png"), IsEmpty());
  EXPECT_THAT(pack_with("public/a.lottie", "images/img_0.png"), ElementsAre(HasSubstr("for the image i/img_0.png")));
  shell("rm public/a.lottie");

  write("public/a.json", star_with_image());
  write("public/images/img_0.png", png);
  write("a.jsx", dot_lottie + "'/a.json'/>");
  EXPECT_THAT(audit().messages("lottie.asset"), ElementsAre(HasSubstr("loads no image from outside the file")));
  write("a.jsx", "import lottie from 'lottie-web'\nlottie.loadAnimation({ path: '/a.json' })");
  EXPECT_THAT(audit().messages("lottie.asset"), IsEmpty());
  shell("mv public/images public/art");
  EXPECT_THAT(audit().messages("lottie.asset"), ElementsAre(HasSubstr("no such file ships at the path that it gives")));
}

TEST_F(Players, AnImportedArchiveGoesOnlyToAPlayerThatUnpacks) {
  write("package.json", R"({"dependencies": {"lottie-react": "2"}})");
  pack("a.lottie",
       {{"manifest.json", R"({"animations": [{"id": "star"}]})"}, {"animations/star.json", fixtures::star_lottie()}});
  write("a.jsx",
        "import Lottie from 'lottie-react'\nimport a from './a.lottie'\nconst b = <Lottie animationData={a}/>");
  EXPECT_THAT(audit().messages("lottie.runtime"), ElementsAre(HasSubstr("lottie-web reads only plain JSON")));
  write("a.jsx",
        "import { DotLottieReact } from '@lottiefiles/dotlottie-react'\nimport a from './a.lottie'\nconst b = "
        "<DotLottieReact src={a}/>");
  EXPECT_THAT(audit().messages("lottie.runtime"), IsEmpty());
}

TEST_F(Players, FluttersOldWidgetPlaysTheFirstTimelineUnlessItIsToldOtherwise) {
  write("assets/pet.riv", pet_with([](rive::File& file) {
          insert_before(file, nth(file, Type::StateMachine), {{Type::LinearAnimation, {{Key::Animation_name, "run"}}}});
        }));
  make_flutter("rive: 0.13.20", "final a = RiveAnimation.asset('assets/pet.riv');");
  EXPECT_THAT(audit().messages("app.reference"), ElementsAre(HasSubstr("will play only its first timeline")));
  make_flutter("rive: 0.13.20", "final a = RiveAnimation.asset('assets/pet.riv', onInit: start);");
  EXPECT_THAT(audit().messages("app.reference"), IsEmpty());
}

TEST_F(Players, TheDotLottiePlayerFollowsItsManifest) {
  write("package.json", R"({"dependencies": {"@lottiefiles/dotlottie-react": "0.15.2"}})");
  const auto show = [&](const std::string& version, const std::string& props) {
    Json plain = Json::parse(fixtures::star_lottie());
    plain.erase("markers");
    pack("public/a.lottie",
         {{"manifest.json", R"({"animations": [{"id": "plain"}, {"id": "star"}], "version": ")" + version + "\"}"},
          {"a/plain.lot", plain.dump()},
          {"a/star.json", fixtures::star_lottie()},
          {"t/dark.json", "{}"}});
    write("a.jsx", "import { DotLottieReact } from '@lottiefiles/dotlottie-react'\n<DotLottieReact src='/a.lottie' " +
                       props + "/>");
    return audit();
  };
  EXPECT_THAT(show("2", "animationId='star' marker='earn' themeId='dark'").rules(), IsEmpty());
  EXPECT_THAT(show("2", "marker='earn' themeId='light' stateMachineId='dark'").messages("app.reference"),
              testing::UnorderedElementsAre(HasSubstr("no marker 'earn'"), HasSubstr("no theme 'light'"),
                                            HasSubstr("no state machine 'dark'")));
  EXPECT_THAT(show("2", "animationId='stra'").only("app.reference").message, HasSubstr("no animation 'stra'"));
  EXPECT_THAT(show("2.0", "").only("lottie.runtime").message, HasSubstr("leads to animations/plain.json"));
}

TEST_F(Players, RivesLiteRuntimeHasNoText) {
  write("package.json", R"({"dependencies": {"@rive-app/canvas-lite": "2.30.3"}})");
  write("package-lock.json",
        R"({"lockfileVersion": 3, "packages": {"node_modules/@rive-app/canvas-lite": {"version": "2.30.3"}}})");
  write("pet.riv", pet_saying("Hi"));
  EXPECT_THAT(audit().messages("rive.runtime"),
              ElementsAre(HasSubstr("lite runtime 2.30.3 (package-lock.json) does not support text")));
}

TEST_F(Players, IosNeedsKeysAndTheCaseOfAMarker) {
  Json star = Json::parse(fixtures::star_lottie());
  write("Podfile", "pod 'lottie-ios'");
  write("Podfile.lock", "PODS:\n  - lottie-ios (4.4.0)\n");
  write("A.swift", "import Lottie\nlet view = LottieAnimationView(name: \"star\")\nview.play(marker: \"Earn\")");
  star["layers"][0].erase("st");
  write("star.json", star.dump());
  const Audit result = audit();
  EXPECT_THAT(result.only("lottie.runtime").message,
              HasSubstr("lottie-ios 4.4.0 (Podfile.lock) crashes on a layer without `st`"));
  EXPECT_THAT(result.only("app.reference").message, HasSubstr("has no marker 'Earn'"));
}

TEST_F(Players, AFramePastTheEndThrowsOnAndroid) {
  write_lottie_app(*this, fixtures::star_lottie(), "view.setMinFrame(5)\nview.setMaxFrame(900)");
  EXPECT_THAT(audit().messages("android.reference"), IsEmpty());
  write_lottie_app(*this, fixtures::star_lottie(), "view.setMinFrame(900)");
  EXPECT_THAT(audit().only("android.reference").message, HasSubstr("before frame 900"));
}

TEST_F(Players, FluttersTwoRiveRuntimesDiffer) {
  write("assets/pet.riv", pet_with([](rive::File& file) { nth(file, Type::Fill).set({Key::Fill_fillRule, 2}); }));
  make_flutter("rive: ^0.13.2", "final a = RiveAnimation.asset('assets/pet.riv');");
  EXPECT_THAT(audit().messages("rive.runtime"), ElementsAre(HasSubstr("throws at each frame on a clockwise fill"),
                                                            HasSubstr("does not support data binding")));
  write("pubspec.lock", "packages:\n  rive:\n    source: hosted\n    version: \"0.14.1\"\n");
  EXPECT_THAT(audit().messages("rive.runtime"), IsEmpty());
}

TEST_F(Players, AnImageMayNotBeFarLargerThanItIsDrawn) {
  Json star = Json::parse(star_with_image());
  star["assets"].back().update(
      {{"p", "data:image/png;base64," + io::base64(picture::to_png(picture::Image(1200, 1200)))},
       {"w", 1200},
       {"h", 1200}});
  for (const auto& [percent, findings] : {std::pair(30, 0U), {5, 1U}}) {
    for (Json& layer : star["layers"])
      if (layer["ty"] == 2) layer["ks"]["s"] = {{"a", 0}, {"k", {percent, percent, 100}}};
    write_lottie_app(*this, star.dump(), "");
    EXPECT_EQ(audit().of("app.image-memory").size(), findings) << percent;
  }
  EXPECT_THAT(audit().only("app.image-memory").message,
              HasSubstr("1200 by 1200 pixels and is never drawn wider than 60"));
}

TEST_F(Players, UnusedFilesAndCopiesAreNoted) {
  for (const char* file : {"assets/pet.riv", "assets/twin.riv", "assets/old.riv", "drafts/new.riv"})
    write(file, to_riv(pet()));
  make_flutter("rive: any",
               "final a = [RiveAnimation.asset('assets/pet.riv'), RiveAnimation.asset('assets/twin.riv')];");
  EXPECT_THAT(audit().messages("app.waste"),
              ElementsAre(HasSubstr("nothing names it"), HasSubstr("ships beside assets/pet.riv")));
}

}  // namespace
}  // namespace animaudit::test
