#include <gmock/gmock.h>

#include "tests/support/lottie.hpp"
#include "tests/support/repository.hpp"

// What each build ships, and under what name. Where the real tool runs here, it is the judge.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Shipping : public testing::Test, protected Repository {
 protected:
  bool passes() const {
    return audit({"check", "--select", "app.reference,android.reference,app.bundled"}).status == 0;
  }
  Names faults() const { return audit().messages("app.bundled"); }
  static std::string tool(const std::string& name) { return in_checkout("node_modules/.bin/" + name); }
};

TEST_F(Shipping, AnAddressLeadsWhereViteServesIt) {
  write("package.json", R"({"dependencies": {"lottie-web": "5"}, "devDependencies": {"vite": "5"}})");
  write("vite.config.mjs", "export default { base: '/shop/', publicDir: 'www' }");
  write("index.html", "<p>Shop</p>");
  for (const char* file : {"www/art/star.json", "www/top.json", "src/moon.json"}) write(file, fixtures::star_lottie());
  shell(tool("vite") + " build --logLevel silent");
  for (const std::string address :
       {"art/star.json", "top.json", "star.json", "www/top.json", "src/moon.json", "other/star.json"}) {
    write("src/a.js", "import lottie from 'lottie-web'\nlottie.loadAnimation({ path: '/shop/" + address + "' })");
    EXPECT_EQ(passes(), std::filesystem::exists(path("dist/" + address))) << address;
  }
  write("vite.config.mjs", "export default { publicDir: 'www', plugins: [viteStaticCopy()] }");
  write("src/a.js", "import lottie from 'lottie-web'\nlottie.loadAnimation({ path: '/moon.json' })");
  EXPECT_EQ(audit().only("app.reference").severity, "note");
}

TEST_F(Shipping, AnImportedFileShipsIfViteBundlesIt) {
  write("package.json", R"({"dependencies": {"@rive-app/canvas": "2"}, "devDependencies": {"vite": "5"}})");
  write("index.html", "<script type='module' src='/a.js'></script>");
  write("pet.riv", to_riv(pet()));
  for (const auto& [settings, code] :
       std::vector<std::pair<std::string, std::string>>{{"", "import pet from './pet.riv'"},
                                                        {"assetsInclude: ['**/*.riv']", "import pet from './pet.riv'"},
                                                        {"", "import pet from './pet.riv?url'"},
                                                        {"", "const pet = new URL('./pet.riv', import.meta.url)"}}) {
    write("vite.config.mjs", "export default { " + settings + " }");
    write("a.js", code + "\nconsole.log(pet)");
    EXPECT_EQ(passes(), attempt(tool("vite") + " build --outDir .out").status == 0) << settings << code;
  }
}

TEST_F(Shipping, APackagesResourceIsInItsOwnBundle) {
  write("Package.swift",
        R"(let package = Package(name: "Pets", targets: [.target(name: "Pets", resources: [.process("Art")])]))");
  write("Sources/Pets/Art/pet.riv", to_riv(pet()));
  const auto load = [&](const std::string& arguments) {
    write("Sources/Pets/View.swift", "import RiveRuntime\nlet pet = RiveViewModel(" + arguments + ")");
    return audit();
  };
  EXPECT_THAT(load(R"(fileName: "pet", in: .module)").rules(), IsEmpty());
  EXPECT_THAT(load(R"(fileName: "pet", in: Bundle(for: Pet.self))").rules(), IsEmpty());
  EXPECT_THAT(load(R"(fileName: "pet")").messages("app.bundled"), ElementsAre(HasSubstr("asks the app's main bundle")));
  EXPECT_THAT(load(R"(fileName: "pet.riv", in: .module)").messages("app.reference"),
              ElementsAre(HasSubstr("asks for 'pet.riv.riv'; write 'pet'")));
  EXPECT_THAT(load(R"(fileName: "pet.riv", extension: "", in: .module)").rules(), IsEmpty());
  shell("rm Package.swift");
  write("project.yml", "name: Pets");
  EXPECT_EQ(load(R"(fileName: "pet")").only("app.bundled").severity, "note");
}

TEST_F(Shipping, AFlutterAssetMayBeForSomePlatforms) {
  write("pubspec.yaml", "dependencies: {lottie: 3.3.1}\nflutter: {assets: [{path: star.json, platforms: [web]}]}");
  write("star.json", fixtures::star_lottie());
  write("web/manifest.json", "{}");
  write("lib/main.dart", "import 'package:lottie/lottie.dart';\nstar() => Lottie.asset('star.json');");
  EXPECT_THAT(faults(), IsEmpty());
  write("ios/Podfile", "");
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("is not in the build for ios")));
  write("lib/main.dart",
        "import 'package:lottie/lottie.dart';\nstar() { if (kIsWeb) return Lottie.asset('star.json'); }");
  EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Shipping, ARequiredFileShipsIfMetroBundlesIt) {
  write("package.json", R"({"name": "shop", "dependencies": {"rive-react-native": "9"}})");
  write("art/pet.riv", to_riv(pet()));
  write("registry.js", "");
  for (const std::string endings : {"'png'", "'png', 'riv'"}) {
    write("metro.config.js",
          "module.exports = { cacheStores: [], maxWorkers: 1, reporter: { update() {} }, watchFolders: "
          "[process.env.PACKAGES], "
          "transformer: { assetRegistryPath: __dirname + '/registry.js', asyncRequireModulePath: __dirname + "
          "'/registry.js' }, "
          "resolver: { useWatchman: false, assetExts: [" +
              endings + "] } }");
    for (const std::string name : {"./art/pet.riv", "./pet.riv"}) {
      write("index.js", "show(require('" + name + "'))");
      const Finished built = attempt("PACKAGES=" + in_checkout("node_modules/metro-runtime") + " " + tool("metro") +
                                     " build index.js --out .out.js --minify false");
      EXPECT_EQ(passes(), built.status == 0) << endings << name << built.err;
    }
  }
}

TEST_F(Shipping, AnAssetHasTheNameThatAaptGivesIt) {
  write("settings.gradle", "");
  write("AndroidManifest.xml", "<manifest package='org.example'/>");
  for (const char* file : {"plain.json", "packed.json", "_drafts/old.json", "art/deep.json"})
    write(std::string("app/src/main/assets/") + file, fixtures::star_lottie());
  shell(
      "gzip app/src/main/assets/packed.json && aapt package -M AndroidManifest.xml -A app/src/main/assets -F .app.zip");
  const std::string shipped = shell("aapt list .app.zip");
  for (const std::string name :
       {"plain.json", "packed.json", "packed.json.gz", "_drafts/old.json", "art/deep.json", "deep.json"}) {
    write("app/src/main/java/A.kt", "fun f(view: LottieAnimationView) = view.setAnimation(\"" + name + "\")");
    EXPECT_EQ(passes(), shipped.find("assets/" + name + "\n") != std::string::npos) << name;
  }
}

TEST_F(Shipping, EveryReleaseOfAModuleNeedsTheFile) {
  write("app/build.gradle",
        "android { productFlavors { free { dimension 'tier' }\n paid { dimension 'tier' }\n play { dimension 'store' } "
        "} }");
  write("app/src/main/java/A.kt", "fun f(view: LottieAnimationView) = view.setAnimation(\"star.json\")");
  write("app/src/debug/assets/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("only in debug builds")));
  write("app/src/paid/assets/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), ElementsAre("star.json is not in the flavour free"));
  write("app/src/play/assets/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Shipping, AnAppHasOnlyTheModulesThatItsReleaseDependsOn) {
  write("settings.gradle", "include ':app', ':other', ':core:art-kit'");
  write("app/src/main/java/A.kt", "fun f(view: LottieAnimationView) = view.setAnimation(\"star.json\")");
  const auto depend = [&](const std::string& line) {
    write("app/build.gradle", "plugins { id 'com.android.application' }\ndependencies { " + line + " }");
  };
  depend("implementation projects.core.artKit");
  write("other/build.gradle", "plugins { id 'com.android.application' }");
  write("other/src/main/assets/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("in the module other, which no release of app has")));
  write("core/art-kit/src/main/assets/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), IsEmpty());
  depend("debugImplementation project(':core:art-kit')");
  EXPECT_FALSE(passes());
  depend("");
  EXPECT_EQ(audit().only("app.bundled").severity, "note");
}

TEST_F(Shipping, AnOddSourceSetOrAnOverridingResourceIsSeen) {
  write("app/build.gradle", "android { buildTypes { staging {} } }");
  write("app/src/main/java/A.kt", "fun f(view: LottieAnimationView) = view.setAnimation(R.raw.star)");
  write("app/src/staging/res/raw/star.json", fixtures::star_lottie());
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("only in the source set staging")));
  shell("mv app/src/staging app/src/mian");
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("does not name the source set mian")));
  write("app/src/main/res/raw/star.json", fixtures::star_lottie());
  EXPECT_TRUE(passes());
  write("app/src/release/res/raw/star.json", "{}");
  EXPECT_THAT(audit().messages("android.reference"),
              ElementsAre(HasSubstr("release/res/raw/star.json is no Lottie file")));
}

TEST_F(Shipping, VitesRootMovesThePublicFolder) {
  write("package.json", R"({"dependencies": {"lottie-web": "5"}, "devDependencies": {"vite": "5"}})");
  write("vite.config.mjs", "export default { root: 'src' }");
  write("src/index.html", "<p>Shop</p>");
  write("src/a.js", "import lottie from 'lottie-web'\nlottie.loadAnimation({ path: '/star.json' })");
  for (const char* file : {"public/star.json", "src/public/star.json"}) {
    write(file, fixtures::star_lottie());
    shell(tool("vite") + " build --logLevel silent --outDir .out");
    EXPECT_EQ(passes(), has("src/.out/star.json")) << file;
  }
}

TEST_F(Shipping, SwiftMayLeaveOutTheTypeOfAVariableThatItSets) {
  write("Package.swift", "let package = Package(name: \"Stars\")");
  write("Sources/Stars/star.json", fixtures::star_lottie());
  write("Sources/Stars/View.swift",
        "import Lottie\nclass Screen {\n var view: LottieAnimationView?\n func load() { view = .init(name: \"stra\") "
        "}\n}");
  EXPECT_THAT(audit().messages("app.reference"), ElementsAre(HasSubstr("there is no 'stra.json'")));
}

TEST_F(Shipping, ReactNativeTakesATextForANativeResource) {
  write("package.json", R"({"dependencies": {"react-native": "0.74.0", "lottie-react-native": "6.7.2"}})");
  write("star.json", fixtures::star_lottie());
  write("a.jsx", "import LottieView from 'lottie-react-native'\nconst star = <LottieView source='./star.json' />");
  EXPECT_THAT(audit().messages("app.reference"), ElementsAre(HasSubstr("write require('./star.json')")));
}

TEST_F(Shipping, AnXcodeTargetHasItsPhasesAndItsFolders) {
  write("Shop.xcodeproj/project.pbxproj", R"(// !$*UTF8*$!
{ objects = {
  TOP = {isa = PBXGroup; children = (ART, SYNC); sourceTree = "<group>"; };
  ART = {isa = PBXGroup; children = (R1, R2, R3); path = "Our Art"; sourceTree = "<group>"; };
  R1 = {isa = PBXFileReference; path = listed.riv; sourceTree = "<group>"; };
  R2 = {isa = PBXFileReference; path = tested.riv; sourceTree = "<group>"; };
  R3 = {isa = PBXFileReference; lastKnownFileType = folder; path = Blue; sourceTree = "<group>"; };
  B1 = {fileRef = R1; }; B2 = {fileRef = R2; }; B3 = {fileRef = R3; };
  P1 = {isa = PBXResourcesBuildPhase; files = (B1, B3, ); }; P2 = {isa = PBXResourcesBuildPhase; files = (B2); };
  SYNC = {isa = PBXFileSystemSynchronizedRootGroup; exceptions = (OUT); path = Shop; sourceTree = "<group>"; };
  OUT = {membershipExceptions = (Old/out.riv); target = APP; };
  APP = {isa = PBXNativeTarget; buildPhases = (P1); fileSystemSynchronizedGroups = (SYNC); };
  UNIT = {isa = PBXNativeTarget; buildPhases = (P2); productType = "com.apple.product-type.bundle.unit-test"; };
}; })");
  for (const char* file :
       {"Our Art/listed", "Our Art/tested", "Our Art/Blue/inner", "Shop/Deep/synced", "Shop/Old/out", "Drafts/listed"})
    write(std::string(file) + ".riv", to_riv(pet()));
  for (const auto& [name, ships] : {std::pair("listed", true),
                                    {"tested", false},
                                    {"inner", false},
                                    {"Blue/inner", true},
                                    {"synced", true},
                                    {"out", false}}) {
    write("Shop/A.swift", std::string("import RiveRuntime\nlet a = RiveViewModel(fileName: \"") + name + "\")");
    EXPECT_EQ(passes(), ships) << name;
  }
}

TEST_F(Shipping, AnAppSeesOnlyItsOwnTargetsFiles) {
  write("Shop.xcodeproj/project.pbxproj", R"({ objects = {
  TOP = {isa = PBXGroup; children = (CODE, R1, R2, R3, LOCAL); sourceTree = "<group>"; };
  CODE = {path = A.swift; sourceTree = "<group>"; };
  R1 = {path = own.riv; sourceTree = "<group>"; }; R2 = {path = widget.riv; sourceTree = "<group>"; };
  R3 = {path = draft.riv; sourceTree = "<group>"; };
  LOCAL = {isa = PBXVariantGroup; children = (EN); sourceTree = "<group>"; };
  EN = {path = en.lproj/Words.strings; sourceTree = "<group>"; };
  B0 = {fileRef = CODE; }; B1 = {fileRef = R1; }; B2 = {fileRef = R2; }; B3 = {fileRef = R3; }; B4 = {fileRef = LOCAL; };
  P0 = {isa = PBXSourcesBuildPhase; files = (B0); };
  P1 = {isa = PBXResourcesBuildPhase; files = (B1, B3, B4); }; P2 = {isa = PBXResourcesBuildPhase; files = (B2); };
  RELEASE = {name = Release; buildSettings = {EXCLUDED_SOURCE_FILE_NAMES = "*.md draft*"; }; };
  LIST = {buildConfigurations = (RELEASE); };
  APP = {isa = PBXNativeTarget; buildPhases = (P0, P1); buildConfigurationList = LIST; productType = application; };
  EXT = {isa = PBXNativeTarget; buildPhases = (P2); productType = "app-extension"; };
}; })");
  for (const std::string name : {"own", "widget", "draft", "loose"}) {
    write(name + ".riv", to_riv(pet()));
    write("A.swift", "import RiveRuntime\nlet a = RiveViewModel(fileName: \"" + name + "\")");
    EXPECT_EQ(passes(), name == "own") << name;
  }
}

/// An app that has all the files of the folder Shop.
std::string project_with_settings(const std::string& own, const std::string& of_project = "") {
  return R"({ objects = {
  TOP = {isa = PBXGroup; children = (SHOP); sourceTree = "<group>"; };
  SHOP = {isa = PBXFileSystemSynchronizedRootGroup; path = Shop; sourceTree = "<group>"; };
  PHASE = {isa = PBXResourcesBuildPhase; files = (); };
  APP = {isa = PBXNativeTarget; buildPhases = (PHASE); fileSystemSynchronizedGroups = (SHOP);
         buildConfigurationList = L1; productType = application; };
  ALL = {isa = PBXProject; buildConfigurationList = L2; };
  L1 = {buildConfigurations = (R1); }; L2 = {buildConfigurations = (R2); };
  R1 = {name = Release; buildSettings = {)" +
         own + "}; };\n  R2 = {name = Release; buildSettings = {" + of_project + "}; };\n}; }";
}

TEST_F(Shipping, ADevelopmentAssetServesOnlyPreviews) {
  write("Shop/Preview Content/pet.riv", to_riv(pet()));
  const std::string load = "RiveViewModel(fileName: \"pet\")";
  write("Shop/A.swift", "import RiveRuntime\nlet a = " + load);
  write("Shop.xcodeproj/project.pbxproj", project_with_settings(""));
  EXPECT_THAT(faults(), IsEmpty());
  const std::string setting = R"(DEVELOPMENT_ASSET_PATHS = "\"$(SRCROOT)/Shop/Preview Content\"";)";
  for (const std::string& project :
       {project_with_settings(setting), project_with_settings("", setting),
        project_with_settings(R"re(DEVELOPMENT_ASSET_PATHS = ("$(inherited)", Other);)re", setting)}) {
    write("Shop.xcodeproj/project.pbxproj", project);
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("which an archive leaves out"))) << project;
  }
  for (const std::string& code : {"#if DEBUG\nlet a = " + load + "\n#endif", "#Preview {\n  " + load + ".view()\n}"}) {
    write("Shop/A.swift", "import RiveRuntime\n" + code);
    EXPECT_THAT(faults(), IsEmpty()) << code;
    write("Shop/A.swift", read("Shop/A.swift").append("\nlet b = ").append(load));
    EXPECT_THAT(faults(), testing::SizeIs(1)) << code;
  }
  const std::string body = "\nlet a = " + load + "\n#endif";
  for (const char* condition : {"DEBUG || BETA", "DEBUG_MENU"}) {
    write("Shop/A.swift", std::string("import RiveRuntime\n#if ").append(condition).append(body));
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("which an archive leaves out"))) << condition;
  }
}

TEST_F(Shipping, AStoryboardNamesAFileOfTheMainBundle) {
  write("Shop.xcodeproj/project.pbxproj", project_with_settings(""));
  write("Shop/star.json", fixtures::star_lottie());
  write("Shop/A.swift", "import UIKit");
  const auto show = [&](const std::string& module, const std::string& name) {
    write("Shop/Main.storyboard", "<document>\n<view customClass='AnimationView' customModule='" + module +
                                      "'><userDefinedRuntimeAttributes>\n<userDefinedRuntimeAttribute type='string' "
                                      "keyPath='animationName' value='" +
                                      name + "'/></userDefinedRuntimeAttributes></view></document>");
    return audit();
  };
  EXPECT_THAT(show("Lottie", "star").findings, IsEmpty());
  EXPECT_EQ(show("Lottie", "moon").only("app.reference").line, 3);
  EXPECT_EQ(audit().status, 1);
  EXPECT_THAT(show("Shop", "moon").messages("app.reference"), ElementsAre(HasSubstr("not known what AnimationView")));
  EXPECT_THAT(show("Lottie", "'").each("/findings", "/message"), testing::Contains(HasSubstr("not well-formed XML")));
}

TEST_F(Shipping, AFlavouredAssetNeedsAnAppWithFlavours) {
  write("pubspec.yaml", "dependencies: {lottie: 3.3.1}\nflutter: {assets: [{path: star.json, flavors: [paid]}]}");
  write("star.json", fixtures::star_lottie());
  write("lib/main.dart", "import 'package:lottie/lottie.dart';\nstar() => Lottie.asset('star.json');");
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("the app has no android folder")));
  write("android/app/build.gradle", "android {}");
  EXPECT_THAT(faults(), ElementsAre("star.json ships only with a flavour, and android/app has none"));
  write("android/app/flavours.gradle", "android { productFlavors { paid {} } }");
  EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Shipping, ViteMayCopyNoFolderOrServeUnderABase) {
  write("package.json", R"({"dependencies": {"lottie-web": "5"}, "devDependencies": {"vite": "5"}})");
  write("index.html", "<p>Shop</p>");
  write("public/star.json", fixtures::star_lottie());
  write("src/a.js", "import lottie from 'lottie-web'\nlottie.loadAnimation({ path: '/star.json' })");
  for (const std::string settings :
       {"", "publicDir: false", "publicDir: 'static'", "build: { copyPublicDir: false }"}) {
    write("vite.config.mjs", "export default { " + settings + " }");
    shell(tool("vite") + " build --logLevel silent");
    EXPECT_EQ(passes(), std::filesystem::exists(path("dist/star.json"))) << settings;
  }
  write("vite.config.mjs", "export default { base: '/shop/' }");
  EXPECT_FALSE(passes());
}

TEST_F(Shipping, ASwiftPackageHasItsResources) {
  write("Package.swift", R"(let package = Package(targets: [.target(name: "Shop", resources: [.process("Art")])]))");
  for (const char* file : {"Art/Deep/in.json", "Other/out.json", "Media.xcassets/set.dataset/export.json"})
    write(std::string("Sources/Shop/") + file, fixtures::star_lottie());
  for (const auto& [name, ships] : {std::pair("in", true), {"out", false}, {"set", true}, {"export", false}}) {
    write("Sources/Shop/A.swift",
          std::string("import Lottie\nlet a = LottieAnimation.named(\"") + name + "\", bundle: .module)");
    EXPECT_EQ(passes(), ships) << name;
  }
}

TEST_F(Shipping, EachTargetOfAPackageHasItsOwnBundle) {
  write("Package.swift", R"(let package = Package(targets: [.target(name: "Shop"),
    .target(name: "Art", resources: [.copy("star.json"), .copy("spare.json")])]))");
  write("Sources/Art/star.json", fixtures::star_lottie());
  write("Sources/Art/spare.json", fixtures::star_lottie() + " ");
  write("Sources/Art/A.swift", "import Lottie\nlet a = LottieAnimation.named(\"star\", bundle: .module)");
  EXPECT_EQ(audit().only("app.waste").path, "Sources/Art/spare.json");
  EXPECT_TRUE(passes());
  write("Sources/Shop/B.swift", read("Sources/Art/A.swift"));
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("the code asks that of its own target")));
}

TEST_F(Shipping, OldLottieOnIosTakesNoEnding) {
  write("Shop.xcodeproj/project.pbxproj", project_with_settings(""));
  write("Shop/star.json", fixtures::star_lottie());
  write("Shop/A.swift", "import Lottie\nlet a = AnimationView(name: \"star.json\")");
  for (const std::string version : {"3.3.0", "3.4.0"}) {
    write("Podfile.lock", "PODS:\n  - lottie-ios (" + version + ")\n");
    EXPECT_EQ(audit().status, version == "3.3.0" ? 1 : 0) << version;
  }
  remove("Podfile.lock");
  write("Package.swift", R"(let package = Package(dependencies: [.package(url: "a/lottie-ios.git", exact: "3.3.0")]))");
  EXPECT_THAT(audit().messages("lottie.runtime"), testing::Contains(HasSubstr("with its ending only since 3.4.0")));
}

TEST_F(Shipping, ARelativeAddressDependsOnItsPage) {
  write("package.json", R"({"dependencies": {"@rive-app/react-canvas": "4", "next": "15"}})");
  write("public/art/pet.riv", to_riv(pet()));
  const auto load_from = [&](const std::string& folder) {
    write("app/shop/page.jsx",
          "import {useRive} from '@rive-app/react-canvas'\n"
          "const Pet = ({src, ...rest}) => useRive({src: `" +
              folder + "${src}`, ...rest})\nconst page = <Pet src='pet.riv' />");
    return audit();
  };
  EXPECT_THAT(load_from("/art/").of("app.reference"), IsEmpty()) << "the rest has no src";
  EXPECT_THAT(faults(), IsEmpty());
  EXPECT_THAT(load_from("art/").messages("app.bundled"), ElementsAre(HasSubstr("only a page at the top")));
}

TEST_F(Shipping, AFlutterPackagesAssetHasItsPrefix) {
  write("shop/pubspec.yaml", "name: shop\ndependencies:\n  kit: {path: ../kit}");
  write("shop/lib/main.dart", "");
  write("kit/pubspec.yaml",
        "name: kit\nflutter:\n  assets:\n    - path: assets/\n      flavors: [paid]\n    - {path: ads/, flavors: "
        "[free]}");
  write("kit/assets/pet.riv", to_riv(pet()));
  write("kit/lib/a.dart", "final a = RiveAnimation.asset('assets/pet.riv');");
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("only as 'packages/kit/assets/pet.riv'")));
  write("kit/lib/a.dart", "final a = RiveAnimation.asset('packages/kit/assets/pet.riv');");
  EXPECT_THAT(faults(), ElementsAre("kit/assets/pet.riv is not in the flavour free"));
}

TEST_F(Shipping, EachLockFileGivesTheRuntime) {
  write("phone/package.json", R"({"dependencies": {"rive-react-native": "^8.0.0"}})");
  for (const char* file : {"phone/a.riv", "phone/b.riv"}) write(file, to_riv(pet()));
  EXPECT_EQ(audit({"check", "--profile", "release"}).only("rive.runtime").path, "phone/package.json");
  const std::map<std::string, std::pair<std::string, std::string>> locks{
      {"package-lock.json", {R"({"packages": {"node_modules/rive-react-native": {"version": "8.3.0"}}})", "npm ci"}},
      {"yarn.lock", {"\"rive-react-native@npm:^8.0.0\":\n  version: 8.3.0\n", "yarn install"}},
      {"pnpm-lock.yaml", {"packages:\n  rive-react-native@8.3.0:\n", "pnpm install"}},
      {"bun.lock", {R"({"packages": {"rive-react-native": ["rive-react-native@8.3.0", ""]}})", "bun install"}}};
  write("phone/App.js", "import Rive from 'rive-react-native'");
  for (const auto& [lock, facts] : locks) {
    write(lock, facts.first);
    EXPECT_THAT(audit().messages("rive.runtime"),
                testing::Contains(HasSubstr("rive-android 9.11.1 (" + lock + ") does not support data binding")));
    EXPECT_THAT(run({"init", "--force"}).out, HasSubstr(facts.second));
    shell("rm animaudit.toml " + lock);
  }
}

}  // namespace
}  // namespace animaudit::test
