#include <gmock/gmock.h>

#include "fixtures/star.hpp"
#include "tests/support/marked_lines.hpp"

namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Android : public testing::Test, protected Project {
 protected:
  Android() {
    write(raw_pet, to_riv(pet()));
    write("app/src/main/res/raw/menu.riv", menu_riv());
  }

  void expect_marked_lines(const std::string& name, const std::string& source) const {
    expect_marked(*this, "android.reference", "app/src/main/" + name, source);
  }

  void build_apk(const Names& link_options = {}) const {
    write("AndroidManifest.xml", R"(<manifest package="org.example.phonics"/>)");
    run_tool(*this, {"aapt2", "compile", "--dir", "app/src/main/res", "-o", "compiled.zip"});
    Names link{"aapt2", "link", "--manifest", "AndroidManifest.xml", "-o", "long.zip", "compiled.zip"};
    link.insert(link.end(), link_options.begin(), link_options.end());
    run_tool(*this, link);
    run_tool(*this, {"aapt2", "optimize", "--enable-resource-path-shortening", "-o", "app.apk", "long.zip"});
  }
};

TEST_F(Android, ALayoutsLinesAreCountedWhateverEndsThem) {
  write("app/src/main/res/layout/main.xml", "<Frame>\r\r\n\n<View app:riveResource=\"@raw/gone\" /></Frame>");
  EXPECT_EQ(audit().only("android.reference").line, 4);
}

TEST_F(Android, LayoutNamesAreCheckedAtTheirLine) {
  write("app/src/main/res/values/strings.xml", R"(<resources><string name="machine">Brain</string></resources>)");
  expect_marked_lines("res/layout/main.xml", R"(<Frame xmlns:app="a" xmlns:tools="t">
  <!-- <View app:riveResource="@raw/gone" /> -->
  <app.rive.runtime.kotlin.RiveAnimationView app:riveResource="@raw/pet" app:riveAutoBind="true"
      app:riveStateMachine="@string/machine" tools:riveAnimation="nap"
      app:riveAnimation="Idle" WRONG="" />
  <org.example.PetView app:riveResource="@raw/menu"
      app:riveStateMachine="Brain" WRONG="" />
  <View app:riveResource="@raw/pets" WRONG="" />
  <View app:riveResource="@raw/pet" app:riveArtboard="@{model.board}" COMPUTED="" />
  <View app:riveUrl="https://example.org/a.riv" app:riveArtboard="Remote" COMPUTED="" />
</Frame>)");
}

TEST_F(Android, KotlinConstantsAreFollowedAndCommentsIgnored) {
  write("app/src/main/java/Names.kt",
        "package a\nobject Names { const val MACHINE = \"Brain\" }\nobject Other { const val MACHINE = \"Gone\" "
        "}\nconst val EYE = \"bl\" + \"ink\"");
  expect_marked_lines("java/A.kt", R"kt(import a.Names.MACHINE
class A {
  fun fireState(machine: String, input: String) = view.fireState(machine, input) // COMPUTED
  fun f(input: String) {
    /* view.fireState("Gone", "x") /* nested */ view.fireState("Gone", "x") */
    log("view.fireState(\"Gone\", \"x\") // ${'"'}")
    view?.fireState(MACHINE, EYE)
    view!!.fireState(Other.MACHINE, EYE) // WRONG
    view.fireState(inputName = "open", stateMachineName = "Menu")
    view.fireState("Menu", "blink") // WRONG
    view.setNumberState(Names.MACHINE, "$MOUTH", 1f)
    view.setBooleanState(MACHINE,
        MOUTH, true) // WRONG
    view.fireState(MACHINE, "go_$input") // COMPUTED
    view.fireState(MACHINE, input) // COMPUTED
    for (input in inputs) view.fireState(MACHINE, input) // COMPUTED
    mediaPlayer.play("song")
    preferences.setString("key", "value")
  }
  val input = "not this one"
  companion object { private const val MOUTH = "viseme" }
})kt");
}

TEST_F(Android, AConstructorOnALineOfItsOwnIsRead) {
  expect_marked_lines("java/A.kt", R"kt(internal class A<T : Any>
@Inject
@Named("main")
private constructor(private val view: RiveAnimationView) :
    ViewModel() {
  fun f() {
    view.fireState("Brain", "blink")
    view.fireState("Brain", "wink") // WRONG
  }
})kt");
}

TEST_F(Android, ACallIsHeldToTheFileOfItsView) {
  write("app/src/main/res/layout/main.xml",
        R"(<V xmlns:app="a" android:id="@+id/pet_view" app:riveResource="@raw/pet"/>)");
  expect_marked_lines("java/A.kt", R"kt(class A {
  private val found by lazy { findViewById<RiveAnimationView>(R.id.pet_view) }
  lateinit var menu: RiveAnimationView
  fun f(any: RiveAnimationView) {
    binding.petView.fireState("Menu", "open") // WRONG
    found.fireState("Menu", "open") // WRONG
    found.controller.fireState("Brain", "blink")
    any.fireState("Menu", "open")
    any.play("nap") // WRONG
    any.play("Brain") // WRONG
    any.play("Brain", isStateMachine = true)
    menu.setRiveResource(R.raw.menu, stateMachineName = "Menu")
    menu.apply {
      fireState("Menu", "open")
      fireState("Brain", "blink") // WRONG
    }
    other.setRiveResource(R.raw.pet, "Mian") // WRONG
    third.setRiveResource(R.raw.cat) // WRONG
  }
})kt");
}

TEST_F(Android, NamesakesAreKeptApart) {
  write("app/src/main/res/values/aliases.xml",
        R"(<resources><item type="raw" name="bar">@raw/menu</item></resources>)");
  write("app/src/main/res/layout/pet.xml", R"(<V android:id="@+id/rive" app:riveResource="@raw/pet"/>)");
  write("app/src/main/res/layout/top_bar.xml", R"(<V android:id="@+id/rive" app:riveResource="@raw/bar"/>)");
  expect_marked_lines("java/A.kt", R"kt(class A(binding: TopBarBinding) {
  fun a(view: RiveAnimationView) { view.setRiveResource(R.raw.menu) }
  fun b(view: RiveAnimationView) { view.fireState("Brain", "blink") }
  fun c() {
    binding.rive.fireState("Menu", "open")
    binding.rive.fireState("Brain", "blink") // WRONG
    binding.rive.artboardName = "Nope" // WRONG
    AndroidView(factory = { RiveAnimationView(it) },
        update = { it.play("nope") }) // WRONG
  }
})kt");
}

TEST_F(Android, AFileThatIsNotAuditedCannotHideAWrongName) {
  configure("exclude = ['old.riv']");
  write("app/src/main/res/raw/old.riv", "RIVE\6\1");
  expect_marked_lines(
      "java/A.kt", "val a = v.fireState(\"Brain\", \"blonk\") // WRONG\nval b = w.setRiveResource(R.raw.old) // WRONG");
}

TEST_F(Android, AStaleOrAbsentPackageFailsARelease) {
  write("app/src/debug/res/raw/pet.riv", pet_renaming("body", "old"));
  write_package(*this, "release/app.aab",
                {{"base/res/raw/pet.riv", pet_renaming("body", "old")},
                 {"base/res/raw/menu.riv", read("app/src/main/res/raw/menu.riv")}});
  EXPECT_THAT(audit().rules(), ElementsAre("android.packaged"));
  remove("release/app.aab");
  EXPECT_THAT(refusal({"check", "--profile", "release", "app", "release"}), HasSubstr("in release"));
}

TEST_F(Android, ComposeAndViewModelsAreChecked) {
  expect_marked_lines("java/A.kt", R"kt(import app.rive.*
@Composable fun Pet(worker: Worker) {
  val file = rememberRiveFile(RiveFileSource.RawRes.from(R.raw.pet), worker)
  val board = rememberArtboard(file, "Main")
  rememberStateMachine(board, "Menu") // WRONG
  val model = rememberViewModelInstance(file, ViewModelSource.Named("Pet").namedInstance("Default"))
  model.setNumber("size", 1f)
  model.setString("size", "big") // WRONG
  model.getNumberFlow("body/size") // WRONG
  ViewModelSource.Named("Pets") // WRONG
})kt");
}

TEST_F(Android, AWrapperKeepsEachCallersNamesWithItsFile) {
  write("app/src/main/java/Anim.kt", R"kt(import app.rive.runtime.kotlin.RiveAnimationView
fun Anim(res: Int, machine: String? = null, onInit: (RiveAnimationView) -> Unit = {}) {
  AndroidView(factory = { RiveAnimationView(it).also { view ->
    view.setRiveResource(res, stateMachineName = machine)
    onInit(view)
  } })
})kt");
  expect_marked_lines("java/A.kt", R"kt(enum class Scene(val res: Int, val machine: String) {
  PET(R.raw.pet, "Brain"),
  MENU(R.raw.menu, "Brain"), // WRONG
}
fun screen(scene: Scene) {
  Anim(R.raw.pet, machine = "Brain") { it.fireState("Brain", "blink") }
  Anim(R.raw.menu, "Menu") { it.fireState("Menu", "open") }
  Anim(R.raw.pet, "Menu") // WRONG
  Anim(R.raw.menu) { it.fireState("Brain", "blink") } // WRONG
  Anim(scene.res, scene.machine)
})kt");
}

TEST_F(Android, OtherLibrariesAndUnrelatedLayoutsAreLeftAlone) {
  write("app/src/main/res/raw/splash.json", fixtures::star_lottie());
  write("app/src/main/res/layout/unrelated.xml", R"(<V android:id="@+id/rive_view" app:riveResource="@raw/menu"/>)");
  expect_marked_lines("java/A.kt", R"kt(import app.rive.runtime.kotlin.RiveAnimationView
import com.airbnb.lottie.compose.*
class A(val player: MediaPlayer) : LibraryFragment() {
  fun f(content: Content) {
    rememberLottieComposition(LottieCompositionSpec.RawRes(R.raw.splash))
    riveView.fireState("Brain", "blink")
    player.play("song")
    content.model.setNumber("nothing", 1f) // DOUBTED
  }
})kt");
}

TEST_F(Android, AMultiplatformModuleHasItsComposeResources) {
  write("shared/src/commonMain/composeResources/files/cat.riv", menu_riv());
  expect_marked(*this, "android.reference", "shared/src/androidMain/kotlin/A.kt",
                R"kt(suspend fun f(view: RiveAnimationView, night: Boolean) {
  val name = when (night) {
    true -> "cat.riv"
    else -> "dog.riv" // WRONG
  }
  view.setRiveBytes(Res.readBytes("files/$name"))
  other.setRiveBytes(Res.readBytes("files/cat.riv"), stateMachineName = "Brain") // WRONG
})kt");
}

TEST_F(Android, ALayoutFailsWhenTheLastRiveFileIsGone) {
  remove(raw_pet);
  remove("app/src/main/res/raw/menu.riv");
  write("drafts/other.riv", to_riv(pet()));
  expect_marked_lines("res/layout/a.xml", R"(<V app:riveResource="@raw/pet" WRONG=""/>)");
}

TEST_F(Android, ATestApkNeedNotHoldTheAppsFiles) {
  write_package(*this, "app-debug-androidTest.apk", {{"classes.dex", "x"}});
  EXPECT_THAT(audit().findings, IsEmpty());
}

TEST_F(Android, ACatalogThatCannotBeReadIsNamed) {
  write("settings.gradle", "");
  write("gradle/libs.versions.toml", "[versions]\nrive\u00a0= '2.0.0'");
  EXPECT_THAT(audit({"check", raw_pet}).only("rive.runtime").message,
              HasSubstr("version cannot be worked out (line 2"));
}

TEST_F(Android, JavaIsChecked) {
  expect_marked_lines("java/A.java", R"java(class A {
  private static final String MACHINE = "Brain";
  private String current = "blink";
  void fireState(String machine, String input) {}
  void f(String given) {
    String local = "blnik";
    RiveAnimationView view = (RiveAnimationView) findViewById(R.id.anything);
    view.fireState(MACHINE, "blink"); // view.fireState(MACHINE, "x");
    view.fireState(A.MACHINE, local); // WRONG
    view.fireState(MACHINE, current);
    view.fireState("Gone", given); // WRONG
    view.setTextRunValue("title", "x"); // WRONG
  }
})java");
}

TEST_F(Android, OneAuditedFileBringsInItsModuleButNotItsTests) {
  write("app/src/androidTest/java/T.kt", R"(val a = view.fireState("Gone", "x"))");
  write("app/src/main/java/A.kt", R"(val a = view.fireState("Menu", "open"); val b = view.fireState("Brain", "wink"))");
  EXPECT_THAT(audit({"check", raw_pet}).messages("android.reference"),
              ElementsAre(HasSubstr("has no input 'wink' of 'Brain'"),
                          HasSubstr("its file is not known; 'open' is in 1 of 2 files")));
}

TEST_F(Android, AFeatureModuleMayUseTheFilesAndConstantsOfAnother) {
  write("settings.gradle", "");
  write("app/src/main/java/Names.kt", "object Names { const val MACHINE = \"Menu\" }");
  write("feature/src/main/res/raw/own.riv", to_riv(pet()));
  write("feature/src/main/java/A.kt", "val a = v.setRiveResource(core.R.raw.menu, stateMachineName = Names.MACHINE)");
  const Audit found = audit({"check", "feature"});
  EXPECT_THAT(found.messages("android.reference"), IsEmpty());
  EXPECT_TRUE(found.passed.contains("android.reference"));
}

TEST_F(Android, RawNamesThatTheBuildRefuses) {
  for (const char* name : {"My Pet.riv", "2d.riv", "pet.json", "more/a.riv", ".gitkeep"})
    write(std::string("app/src/main/res/raw/") + name, to_riv(pet()));
  EXPECT_THAT(audit().messages("android.resource-name"),
              ElementsAre(HasSubstr("digit"), HasSubstr("as 'my_pet' does"), HasSubstr("subfolders"),
                          HasSubstr("also that of pet.json")));
}

TEST_F(Android, AReleaseApkIsMatchedToItsSourcesThroughItsResourceTable) {
  write("app/src/main/res/raw-night/pet.riv", pet_renaming("body", "shadow"));
  write("app/src/main/res/raw/bare", to_riv(pet()));
  build_apk();
  const Audit found = audit({"check", "app", "app.apk"});
  EXPECT_THAT(found.findings, IsEmpty());
  EXPECT_TRUE(found.passed.contains("android.packaged"));
  EXPECT_THAT(audit({"check", "app.apk"}).paths(),
              testing::AllOf(testing::SizeIs(4), testing::Each(testing::MatchesRegex("app.apk!res/...?(.riv)?"))));

  configure("[[override]]\npaths = ['menu.riv']\nrules.rive.contract.artboards.Main.state_machines.Brain = {}");
  EXPECT_THAT(audit({"check", "app.apk"}).only("rive.contract").path, testing::StartsWith("app.apk!res/"));
  write(raw_pet, pet_renaming("body", "newer"));
  write("app/src/main/assets/late.riv", to_riv(pet()));
  EXPECT_THAT(audit().messages("android.packaged"), ElementsAre("it is not in app.apk", HasSubstr("differs from it")));
}

TEST_F(Android, TwoPackagesAreComparedByTheirOriginalNames) {
  write_package(*this, "old.aab",
                {{"base/res/raw/pet.riv", pet_renaming("happy", "glad")},
                 {"base/res/raw/menu.riv", read("app/src/main/res/raw/menu.riv")}});
  build_apk();
  const Audit found = audit({"diff", "old.aab", "app.apk"});
  EXPECT_THAT(found.rules(), ElementsAre("rive.breaking"));
  EXPECT_EQ(found.at("/assets/0/old_path"), "old.aab!base/res/raw/pet.riv");
}

TEST_F(Android, ADamagedOrInflatingPackageFailsTheGate) {
  write_package(*this, "big.aar", {{"assets/a.riv", to_riv(pet()) + std::string(20 << 20, '\0')}});
  write("cut.apk", read("big.aar").substr(0, 5000));
  EXPECT_THAT(audit({"check", "big.aar"}).only("file.limit").message, HasSubstr("inflates"));
  const Audit cut = audit({"check", "cut.apk"});
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.only("file.unreadable").message, HasSubstr("cut short"));
}

}  // namespace
}  // namespace animaudit::test
