#include <gmock/gmock.h>

#include "tests/support/marked_lines.hpp"
#include "tests/support/repository.hpp"

// Events, view models, choices of file and workspaces.
namespace animaudit::test {
namespace {

using testing::HasSubstr;

class Calls : public testing::Test, protected Repository {
 protected:
  void add_files(const std::string& folder) const {
    write(folder + "/pet.riv", pet_with([](rive::File& file) {
            add_components(file, {{Type::Event, {{Key::Component_name, "fed"}}}});
            insert_before(file, nth(file, Type::Artboard),
                          {{Type::ViewModel, {{Key::ViewModelComponent_name, "Bowl"}}},
                           {Type::ViewModelPropertyNumber, {{Key::ViewModelComponent_name, "level"}}}});
          }));
    write(folder + "/menu.riv", menu_riv());
  }
  void make_web() const {
    write("package.json", R"({"dependencies": {"@rive-app/react-canvas": "4"}})");
    add_files("public");
  }
  void expect_lines(const std::string& path, const std::string& source) const {
    expect_marked(*this, path.ends_with(".kt") ? "android.reference" : "app.reference", path, source);
  }
};

TEST_F(Calls, APropertyMustBeInTheModelThatIsBound) {
  make_web();
  expect_lines("src/a.js", R"js(import { Rive } from '@rive-app/canvas'
const player = new Rive({ src: '/pet.riv', autoBind: true })
player.viewModelInstance.number('size')
player.viewModelInstance.number('level') // WRONG
player.viewModelByName('Bowl').defaultInstance().number('level')
player.viewModelByName('Bowl').defaultInstance().number('size') // WRONG
player.viewModelByName('Bowl').instanceByName('Default') // WRONG
player.viewModelByIndex(1).defaultInstance().number('level'))js");
}

TEST_F(Calls, AnEventIsToldByItsTypeOrItsListener) {
  make_web();
  add_files("app/src/main/res/raw");
  add_files("flutter/assets");
  add_files("ios");
  write("flutter/pubspec.yaml", "flutter: {assets: [assets/]}");
  write("ios/Package.swift", "");
  write("src/a.js", R"js(import { Rive, EventType } from '@rive-app/canvas'
const onEvent = ({ data }) => { const { name } = data; if (name === 'fed' || name === 'slept') save() }
new Rive({ src: '/pet.riv' }).on(EventType.RiveEvent, onEvent)
users.forEach((user) => user.name === 'Bo'))js");
  write("app/src/main/java/A.kt",
        "override fun notifyEvent(event: RiveEvent) {\n when (event.name) {\n\"fed\" -> a()\n\"slept\" -> b() } }");
  write("flutter/lib/a.dart", "void on(RiveEvent event) { if (event.name == 'slept') a(); }");
  write("ios/A.swift",
        "func onRiveEventReceived(onRiveEvent event: RiveEvent) { if event.name() == \"slept\" { a() } }");
  Names paths;
  for (const Found& found : audit().findings)
    if (found.severity == "warning" && found.message.find("has no event 'slept'") != std::string::npos)
      paths.push_back(found.path);
  EXPECT_THAT(paths,
              testing::UnorderedElementsAre("src/a.js", "app/src/main/java/A.kt", "flutter/lib/a.dart", "ios/A.swift"));
  EXPECT_EQ(audit().at("/summary/warnings"), "4");
}

TEST_F(Calls, EachFileOfAChoiceNeedsTheNameUnlessATestTellsThemApart) {
  make_web();
  expect_lines("src/a.jsx", R"js(import { useRive } from '@rive-app/react-canvas'
export function Pet({ dark, ready }) {
  const { rive } = useRive({ src: dark ? '/menu.riv' : '/pet.riv' })
  const light = !dark
  if (ready) rive.play('Brain') // WRONG
  if (light) rive.play('Brain') // DOUBTED
  rive.play(dark ? 'Menu' : 'Brain')
  if (!dark) rive.play('Brain')
  if (dark) return
  rive.play('Brain')
})js");
}

TEST_F(Calls, AValueThatATestRulesOutIsNotPassed) {
  make_web();
  expect_lines("src/a.js", R"js(import { Rive } from '@rive-app/canvas'
const player = new Rive({ src: '/pet.riv' })
for (const clip of ['idle', 'still', 'hidden',
  'nap']) { // WRONG
  if (clip === 'hidden') continue
  if (ready && clip !== 'still') player.play(clip)
})js");
}

TEST_F(Calls, DartsEnumsAndPatternsAreFollowed) {
  add_files("assets");
  write("pubspec.yaml", "flutter: {assets: [assets/]}");
  expect_lines("lib/a.dart", R"dart(import 'package:rive/rive.dart';
enum Art {
  pet('pet', machine: 'Brain'),
  menu('menu', machine: 'Brain'); // WRONG
  const Art(this.file, {required this.machine});
  final String file, machine;
  String get path => 'assets/$file.riv';
}
Widget a(Art art) => RiveAnimation.asset(art.path, stateMachines: [art.machine]);
final all = [a(Art.pet), a(Art.menu)];
Widget b(bool on) {
  final (file, machine) = switch (on) {
    true => ('assets/pet.riv', 'Brain'),
    false => ('assets/menu.riv', 'Other'), // WRONG
  };
  return RiveAnimation.asset(file, stateMachines: [machine]);
}
void c(RiveWidgetController controller) {
  if (controller.stateMachine case final machine?) machine.trigger('nap'); // WRONG
  if (input case SMINumber(name: 'loudness')) use(); // WRONG
})dart");
}

TEST_F(Calls, ARefThatAWrapperHandsBackHasItsFile) {
  add_files("app/src/main/res/raw");
  expect_lines("app/src/main/java/A.kt", R"kt(import app.rive.runtime.kotlin.RiveAnimationView
@Composable fun Art(res: Int, onInit: (RiveAnimationView) -> Unit) {
  AndroidView(factory = { RiveAnimationView(it).apply { setRiveResource(res) } }, update = { view -> onInit(view) })
}
@Composable fun Screen() {
  var view by remember { mutableStateOf<RiveAnimationView?>(null) }
  Art(context.resources.getIdentifier("menu", "raw", name), onInit = { view = it })
  view?.fireState("Menu", "open")
  view?.fireState("Brain", "blink") // WRONG
  view?.setMultipleStates(ChangedInput("Menu", "shut", true)) // WRONG
})kt");
}

TEST_F(Calls, OverloadsAreToldApartByALiteralsType) {
  add_files("app/src/main/res/raw");
  expect_lines("app/src/main/java/A.kt", R"kt(import app.rive.runtime.kotlin.RiveAnimationView
class Pet(private val view: RiveAnimationView) {
  fun interface Listener { fun on(state: String) }
  init { view.setRiveResource(R.raw.pet) }
  fun set(input: String, value: Boolean) = view.setBooleanState("Brain", input, value)
  fun set(input: String, value: Float) = view.setNumberState("Brain", input, value)
  fun talk() {
    set("viseme", 1f)
    set("happy", true)
    set("happy", 1f) // WRONG
  }
})kt");
}

TEST_F(Calls, APartOfAWorkspaceIsHeldToTheCodeBesideIt) {
  write("package.json", R"({"workspaces": ["*"], "dependencies": {"@rive-app/canvas": "2"}})");
  write("art/package.json", R"({"name": "@shop/art", "version": "1.0.0"})");
  write("site/package.json", R"({"dependencies": {"@shop/art": "*"}})");
  write("art/pet.riv", to_riv(pet()));
  write("site/menu.riv", menu_riv());
  write("site/build/test/a.js",
        "import { Rive } from '@rive-app/canvas'\nnew Rive({ src: '/pet.riv', artboard: 'Side' })");
  commit();
  for (const char* path : {".", "art", "site"})
    EXPECT_THAT(audit({"check", path}).only("app.reference").message, HasSubstr("art/pet.riv has no artboard 'Side'"))
        << path;
}

}  // namespace
}  // namespace animaudit::test
