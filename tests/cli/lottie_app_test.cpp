#include <gmock/gmock.h>
#include <map>
#include <sstream>

#include "oracles/io/archive.hpp"
#include "tests/support/lottie.hpp"

// Lottie files against the code of an app.
namespace animaudit::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class LottieApp : public testing::Test {
 protected:
  /// Each line that says ERROR, WARNING or NOTE must have such a finding, and no other line any.
  void expect_lines(const std::string& path, const std::string& source) const {
    project.write(path, source);
    std::map<int, std::string> due;
    std::istringstream lines(source);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      for (const auto& [mark, severity] : {std::pair("ERROR", "error"), {"WARNING", "warning"}, {"NOTE", "note"}})
        if (line.find(mark) != std::string::npos) due[number] = severity;
    }
    std::map<int, std::string> found;
    std::string messages;
    for (const Found& finding : project.audit().findings) {
      found.emplace(finding.line, finding.severity);
      messages += finding.message + '\n';
    }
    EXPECT_EQ(found, due) << messages;
  }

  std::string severity_of_supplies(const std::string& file, const std::string& code) const {
    write_lottie_app(project, file, code);
    const std::vector<Found> found = project.audit().of("lottie.asset");
    return found.empty() ? "none" : found.front().severity;
  }

  Project project;
  std::string star = fixtures::star_lottie();
};

TEST_F(LottieApp, AndroidViews) {
  write_lottie_app(project, star);
  project.write("app/src/main/assets/anim/other.json", star_with("shine", "glow"));
  project.write("app/src/main/res/layout/home.xml",
                R"(<com.airbnb.lottie.LottieAnimationView xmlns:android="a" xmlns:app="b"
    android:id="@+id/badge" app:lottie_fileName="anim/other.json" />)");
  expect_lines(lottie_screen, R"(import com.airbnb.lottie.*
fun show(view: LottieAnimationView, other: LottieAnimationView, binding: HomeBinding, frame: Int, hero: Skeleton) {
  view.setAnimation(R.raw.star)
  view.setMinAndMaxFrame("EARN", "shine", true)
  view.setMaxFrame("glow") // ERROR
  binding.badge.setMinFrame("glow")
  binding.badge.setMinFrame("shine") // ERROR
  view.setMinAndMaxFrame(0, frame)
  view.addValueCallback(KeyPath("**", "Fill"), LottieProperty.COLOR) { 0 }
  view.addValueCallback(KeyPath("*", "Disc", "**"), LottieProperty.COLOR) { 0 }
  view.addValueCallback(KeyPath("Star", "Disc"), LottieProperty.COLOR) { 0 } // WARNING
  view.addValueCallback(KeyPath("Star", name()), LottieProperty.COLOR) { 0 } // NOTE
  other.setAnimation("other.json") // ERROR
  hero.setAnimation("walk")
})");
}

TEST_F(LottieApp, Compose) {
  write_lottie_app(project, star);
  expect_lines(lottie_screen, R"(import com.airbnb.lottie.compose.*
@Composable fun Reward() {
  val composition by rememberLottieComposition(LottieCompositionSpec.RawRes(R.raw.star))
  val missing by rememberLottieComposition(LottieCompositionSpec.Asset("moon.json")) // ERROR
  val colours = rememberLottieDynamicProperties(
    rememberLottieDynamicProperty(LottieProperty.COLOR, 0, "Halo", "Fill"),
    rememberLottieDynamicProperty(property = LottieProperty.COLOR, value = 0, keyPath = arrayOf("Ring", "**")), // WARNING
  )
  val progress by animateLottieCompositionAsState(composition, clipSpec = LottieClipSpec.Marker("glow")) // WARNING
  LottieAnimation(composition, { progress }, dynamicProperties = colours)
})");
}

TEST_F(LottieApp, ComposeMultiplatform) {
  project.write("shared/src/commonMain/composeResources/files/star.json", star);
  expect_lines("shared/src/commonMain/kotlin/Reward.kt", R"(import io.github.alexzhirkevich.compottie.*
fun a() = rememberLottieComposition { LottieCompositionSpec.JsonString(Res.readBytes("files/star.json").decodeToString()) }
fun b() = rememberLottieComposition { LottieCompositionSpec.JsonString(Res.readBytes("files/moon.json").decodeToString()) } // ERROR
fun c() = parse(Res.readBytes("files/words.json"))
)");
}

TEST_F(LottieApp, ADarkCopyAloneIsNotEnough) {
  project.write("app/src/main/res/raw-night/star.json", star);
  expect_lines(lottie_screen, "fun f(view: LottieAnimationView) = view.setAnimation(R.raw.star) // ERROR");
}

TEST_F(LottieApp, Flutter) {
  project.write("pubspec.yaml", "name: app\ndependencies:\n  lottie: ^3.0.0\nflutter:\n  assets:\n    - assets/\n");
  project.write("assets/star.json", star);
  project.write("drafts/star.json", star);
  expect_lines("lib/main.dart", R"(import 'package:lottie/lottie.dart';
Widget a() => Lottie.asset('assets/star.json', delegates: LottieDelegates(values: [
  ValueDelegate.color(const ['Halo', 'Fill'], value: red),
  ValueDelegate.opacity(const ['Ring', '**'], value: 5), // WARNING
]));
Widget b() => Lottie.asset('assets/moon.json'); // ERROR
Widget c() => Lottie.asset('drafts/star.json'); // ERROR
Widget d() => Lottie.asset('assets/sun.json', package: 'theirs'); // NOTE
)");
}

TEST_F(LottieApp, ReactNative) {
  project.write("package.json", R"({"dependencies": {"react-native": "0.80", "lottie-react-native": "7"}})");
  project.write("img/star.json", star);
  project.write("strings.json", "{}");
  expect_lines("App.tsx", R"(import LottieView from 'lottie-react-native';
import strings from './strings.json';
import moon from './img/moon.json'; // ERROR
const words = require('./strings.json');
export const A = () => <LottieView source={require('./img/star.json')} colorFilters={[{keypath: 'Halo', color: 'red'}]} />;
export const B = () => <LottieView source={require('./img/star.json')} colorFilters={[{keypath: 'Ring', color: 'red'}]} />; // WARNING
export const C = () => <LottieView source={require('./img/sun.json')} />; // ERROR
export const D = () => <LottieView source={moon} />;
)");
}

TEST_F(LottieApp, Web) {
  project.write("package.json", R"({"dependencies": {"lottie-web": "5", "@theirs/art": "1"}})");
  project.write("public/star.json", star);
  expect_lines("src/main.js", R"(import lottie from 'lottie-web';
import theirs from '@theirs/art/sun.json'; // NOTE
lottie.loadAnimation({container, animationData: theirs});
const star = lottie.loadAnimation({container, path: '/star.json'});
lottie.loadAnimation({container, path: '/moon.json'}); // ERROR
star.goToAndPlay('earn');
star.goToAndStop(frame, true);
star.goToAndPlay('glow'); // WARNING
)");
}

TEST_F(LottieApp, Ios) {
  project.write("Podfile", "pod 'lottie-ios'");
  project.write("App/star.json", star);
  expect_lines("App/Reward.swift", R"(import Lottie
func show() {
  let view = LottieAnimationView(name: "star") // NOTE
  view.play(fromMarker: "earn", toMarker: "glow") // WARNING
  view.setValueProvider(red, keypath: AnimationKeypath(keypath: "Halo.Fill.Color"))
  view.setValueProvider(red, keypath: AnimationKeypath(keypath: "Star.Transform.Opacity"))
  view.setValueProvider(red, keypath: AnimationKeypath(keys: ["**", "Stroke", "Color"])) // WARNING
  let other = LottieView(animation: .named("moon")) // ERROR
})");
}

TEST_F(LottieApp, ImagesNeedAFolderThatHasThemOrADelegate) {
  project.write("app/src/main/assets/art/img_0.png", "picture");
  EXPECT_EQ(severity_of_supplies(star_with_image(), ""), "error");
  EXPECT_THAT(project.audit().only("lottie.asset").message, HasSubstr("Screen.kt:3 throws"));
  EXPECT_EQ(severity_of_supplies(star_with_image(), "view.setImageAssetsFolder(\"images\")"), "warning");
  EXPECT_EQ(severity_of_supplies(star_with_image(), "view.setImageAssetsFolder(\"art/\")"), "none");
  EXPECT_EQ(severity_of_supplies(star_with_image(), "view.setImageAssetDelegate { null }"), "none");
  project.write(lottie_screen, "fun f() = rememberLottieComposition(LottieCompositionSpec.RawRes(R.raw.star))");
  EXPECT_EQ(project.audit().only("lottie.asset").severity, "warning");
}

TEST_F(LottieApp, AStyleMayGiveTheImagesFolder) {
  write_lottie_app(project, star_with_image());
  project.write(lottie_screen, "");
  project.write("app/src/main/assets/art/img_0.png", "picture");
  project.write("app/src/main/res/layout/star.xml",
                R"(<com.airbnb.lottie.LottieAnimationView style="@style/Star.Big" app:lottie_rawRes="@raw/star"/>)");
  EXPECT_EQ(project.audit().only("lottie.asset").severity, "error");
  project.write("app/src/main/res/values/styles.xml", R"(<resources><style name="Star.Big"/>
    <style name="Star" parent="@style/Art"/>
    <style name="Art"><item name="lottie_imageAssetsFolder">art</item></style></resources>)");
  EXPECT_THAT(project.audit().findings, IsEmpty());
}

TEST_F(LottieApp, TextNeedsItsFontWithoutGlyphsOrWithADelegate) {
  const std::string with_glyphs = star_with_text(R"("chars":[{"ch":"H"}],)");
  EXPECT_EQ(severity_of_supplies(star_with_text(), ""), "error");
  EXPECT_EQ(severity_of_supplies(star_with_text(), "view.setFontMap(fonts)"), "none");
  EXPECT_EQ(severity_of_supplies(with_glyphs, ""), "none");
  EXPECT_EQ(severity_of_supplies(with_glyphs, "view.setTextDelegate(TextDelegate(view))"), "error");
  project.write("app/src/main/assets/fonts/Demo.ttf", "font");
  EXPECT_EQ(severity_of_supplies(star_with_text(), ""), "none");
}

TEST_F(LottieApp, ThePackageMustHoldTheSameFile) {
  write_lottie_app(project, star);
  project.write("app.aab", io::write_archive({{"base/res/raw/star.json", star}}));
  EXPECT_THAT(project.audit().findings, IsEmpty());
  project.write("app.aab", io::write_archive({{"base/res/raw/star.json", star_with("shine", "glow")}}));
  EXPECT_THAT(project.audit().only("android.packaged").message, HasSubstr("differs"));
}

}  // namespace
}  // namespace animaudit::test
