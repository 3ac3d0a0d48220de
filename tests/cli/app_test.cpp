#include <gmock/gmock.h>

#include "tests/support/marked_lines.hpp"
#include "tests/support/repository.hpp"

// Flutter, React Native, iOS and web apps.
namespace animaudit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class App : public testing::Test, protected Repository {
 protected:
  void add_files(const std::string& folder) const {
    write(folder + "/pet.riv", to_riv(pet()));
    write(folder + "/menu.riv", menu_riv());
  }
  void make_flutter(const std::string& root = ".") const {
    add_files(root + "/assets");
    write(root + "/pubspec.yaml", "name: demo\nflutter:\n  assets:\n    - assets/\n");
  }
  void make_react_native() const { write("package.json", R"({"dependencies": {"rive-react-native": "9.8.0"}})"); }
  void expect_marked_lines(const std::string& path, const std::string& source) const {
    expect_marked(*this, "app.reference", path, source);
  }
};

/// The pet, and after it a copy of its artboard under the name Other, with `input` in place of blink.
std::string two_pets(std::string_view input) {
  rive::File file = pet();
  rive::File copy = pet();
  fixtures::rename(copy, "Main", "Other");
  fixtures::rename(copy, "blink", input);
  const auto first = std::find_if(copy.objects.begin(), copy.objects.end(),
                                  [](const rive::Object& each) { return each.type == Type::Artboard; });
  for (auto each = first; each != copy.objects.end(); ++each) file.objects.push_back(*each);
  nth(file, Type::Artboard, 1).set({Key::Artboard_viewModelId, 99});
  return to_riv(file);
}

TEST_F(App, FlutterNamesAreHeldToTheirFileAndType) {
  make_flutter();
  expect_marked_lines("lib/main.dart", R"dart(import 'package:rive/rive.dart';
const folder = 'assets';
// RiveAnimation.asset('assets/old.riv')
class _PetState extends State<Pet> {
  final _idle = SimpleAnimation('nap'); // WRONG
  void _onInit(Artboard board) {
    final brain = StateMachineController.fromArtboard(board, 'Brain')!;
    brain.findInput<bool>('blink') as SMITrigger;
    brain.findInput<bool>('blink') as SMIBool; // WRONG
    brain.findInput<double>('happy'); // WRONG
    brain.findSMI('open'); // WRONG
    brain.findSMI(fromServer()); // COMPUTED
    brain.inputs.firstWhere((each) => each.name == 'wink'); // WRONG
  }
  Widget build(BuildContext context) => Column(children: [
    RiveAnimation.asset('$folder/pet.riv', onInit: _onInit, controllers: [_idle]),
    RiveAnimation.asset('assets/gone.riv'), // WRONG
    RiveAnimation.network('https://example.org/a.riv', artboard: 'Far'), // COMPUTED
  ]);
})dart");
}

TEST_F(App, TheReceiverTellsAnInputFromAProperty) {
  make_flutter();
  expect_marked_lines("lib/main.dart", R"dart(import 'package:rive/rive.dart' as rive;
Future<void> load() async {
  final file = await rive.File.asset('assets/pet.riv');
  final controller = rive.RiveWidgetController(file!, stateMachineSelector: rive.StateMachineSelector.byName('Brain'));
  controller.stateMachine.number('viseme');
  controller.stateMachine.number('size'); // WRONG
  controller.dataBind(rive.DataBind.auto())
    ..number('size')
    ..number('viseme'); // WRONG
})dart");
}

TEST_F(App, NamesAreFollowedThroughWidgetsListsAndBranches) {
  make_flutter();
  write("lib/icon.dart", R"dart(import 'package:rive/rive.dart';
class Icon extends StatefulWidget {
  const Icon(this.file, {required this.machine});
  final String file, machine;
}
class _IconState extends State<Icon> {
  Widget build(BuildContext context) => RiveAnimation.asset(widget.file, stateMachines: [widget.machine]);
})dart");
  expect_marked_lines("lib/main.dart", R"dart(import 'icon.dart';
enum Kind { pet, menu }
class Item { const Item(this.file, this.machine); final String file; final String machine; }
const items = [
  Item('assets/pet.riv', 'Brain'),
  Item('assets/menu.riv', 'Menu'),
  Item('assets/menu.riv', 'Brain'), // WRONG
];
String machineOf(Kind kind) {
  switch (kind) {
    case Kind.pet: return 'Brain';
    case Kind.menu: return 'Menu';
  }
}
final icons = [
  for (final item in items) Icon(item.file, machine: item.machine),
  Icon('assets/pet.riv', machine: machineOf(Kind.pet)),
  Icon('assets/menu.riv', machine: machineOf(Kind.menu)),
  Icon(dark ? 'assets/pet.riv' : 'assets/menu.riv', machine: dark ? 'Brain' : 'Menu'),
];)dart");
}

TEST_F(App, AGeneratedAssetClassKeepsItsOwnFile) {
  make_flutter();
  write("lib/assets.gen.dart", R"dart(import 'package:rive/rive.dart';
class Assets { static const pet = RiveGenImage('assets/pet.riv'); static const menu = RiveGenImage('assets/menu.riv'); }
class RiveGenImage {
  const RiveGenImage(this._name);
  final String _name;
  RiveAnimation rive({List<String> machines = const [], OnInitCallback? onInit}) =>
      RiveAnimation.asset(_name, stateMachines: machines, onInit: onInit);
})dart");
  expect_marked_lines("lib/main.dart", R"dart(final a = Assets.pet.rive(machines: ['Brain']);
final b = Assets.pet.rive(machines: ['Menu']); // WRONG
final c = Assets.pet.rive(onInit: (b) => StateMachineController.fromArtboard(b, 'Brain')!.findSMI('open')); // WRONG)dart");
}

TEST_F(App, ACallerThatNamesNoArtboardGetsTheDefault) {
  make_flutter();
  write("assets/pet.riv", two_pets("wink"));
  expect_marked_lines("lib/main.dart", R"dart(import 'package:rive/rive.dart';
Widget pet(String input, {String? board}) => RiveAnimation.asset('assets/pet.riv', artboard: board,
    onInit: (b) => StateMachineController.fromArtboard(b, 'Brain')!.findSMI(input));
final a = pet('wink', board: 'Other');
final b = pet('blink');
final c = pet('wink'); // WRONG)dart");
}

TEST_F(App, AFileWithoutTheMachineDoesNotExcuseAWrongInput) {
  make_flutter();
  expect_marked_lines("lib/main.dart", R"dart(import 'package:rive/rive.dart';
final a = RiveAnimation.asset(ok ? 'assets/pet.riv' : 'assets/menu.riv', onInit: (board) {
  final brain = StateMachineController.fromArtboard(board, 'Brain'); // WRONG
  for (final input in brain.inputs) {
    switch (input.name) {
      case 'blink': break;
      case 'blonk': break; // WRONG
    }
  }
});)dart");
}

TEST_F(App, WhatTheCodeKeepsFromRiveIsNoError) {
  make_flutter();
  write("assets/logo.png", "x");
  expect_marked_lines("lib/main.dart", R"dart(import 'package:rive/rive.dart';
Widget media(String path) => path.endsWith('.riv') ? RiveAnimation.asset(path) : Image.asset(path);
final all = [media('assets/pet.riv'), media('assets/logo.png')];
class Face {
  var mood = 'calm';
  void show(Artboard board) {
    final brain = StateMachineController.fromArtboard(board, 'Old') ?? // DOUBTED
        StateMachineController.fromArtboard(board, 'Brain');
    if (mood != 'calm') brain.findSMI(mood); // COMPUTED
  }
})dart");
}

TEST_F(App, AFlutterAssetShipsOnlyByItsOwnPackagesEntry) {
  make_flutter("packages/art");
  write("pubspec.yaml",
        "name: app\ndependencies: {rive: any}\nflutter:\n  assets:\n    - path: art/\n      flavors: [paid]\n");
  write("android/app/build.gradle", "android { productFlavors { paid {} } }");
  add_files("art");
  add_files("art/deep");
  expect_marked(*this, "app.bundled", "lib/main.dart", R"(final a = RiveAnimation.asset('art/pet.riv');
final b = RiveAnimation.asset('art/deep/pet.riv'); // WRONG
final c = RiveAnimation.asset('packages/demo/assets/pet.riv');)");
  EXPECT_THAT(audit().rules(), ElementsAre("app.bundled"));
}

TEST_F(App, AFlutterPackageMustHoldWhatTheCodeLoads) {
  make_flutter();
  write("lib/main.dart", "final a = RiveAnimation.asset('assets/pet.riv');");
  write_package(*this, "app.aab", {{"base/assets/flutter_assets/assets/pet.riv", to_riv(pet())}});
  EXPECT_THAT(audit().rules(), IsEmpty());
  write("assets/pet.riv", pet_renaming("body", "torso"));
  EXPECT_THAT(audit().only("app.bundled").message, HasSubstr("is not in app.aab"));
}

TEST_F(App, AProjectUnderAFolderNamedSrcDoesNotReadItsNeighbours) {
  make_flutter("src/mine");
  write("src/other/app/src/main/java/A.kt", "val a = view.setRiveResource(R.raw.gone)");
  EXPECT_THAT(audit({"check", "src/mine"}).findings, IsEmpty());
}

TEST_F(App, AReactNativeRefIsHeldToItsView) {
  make_react_native();
  add_files("art");
  write("src/Mascot.tsx", R"(import View from 'rive-react-native';
export default function Mascot({file, machine = 'Brain'}) { return <View source={file} stateMachineName={machine} />; })");
  expect_marked_lines("src/App.tsx", R"(import Rive from 'rive-react-native';
import Animal from './Mascot';
export function App() {
  const pet = useRef(null), menu = useRef(null);
  pet.current?.fireState('Brain', 'blink');
  menu.current?.fireState('Menu', 'blink'); // WRONG
  pet.current.setInputState('Brain', 'blink', true); // WRONG
  return <>
    <Rive ref={pet} source={require('../art/pet.riv')} />
    <Rive ref={menu} source={require('../art/menu.riv')} />
    <Animal file={require('../art/pet.riv')} />
    <Animal file={require('../art/pet.riv')} machine="Menu" /> WRONG
    <Animal file={require('./pet.riv')} /> WRONG
  </>;
})");
}

TEST_F(App, AHookMayHandOutItsFunctions) {
  add_files("public");
  write("package.json", "{}");
  write("src/usePet.ts", R"(import {useRive} from '@rive-app/react-canvas';
export function usePet() {
  const {rive} = useRive({src: `${import.meta.env.BASE_URL}pet.riv`});
  const start = useCallback((name: string) => rive.play(name), [rive]);
  return {start};
})");
  expect_marked_lines("src/Page.tsx", R"(import {usePet} from '@/usePet';
export function Page() {
  const {start} = usePet();
  start('idle');
  start('Menu'); // WRONG
})");
}

TEST_F(App, EachOfAListOfArtboardsMustHaveTheInput) {
  make_react_native();
  write("steps.riv", two_pets("blink "));
  expect_marked_lines("App.tsx", R"(import Rive from 'rive-react-native';
const STEPS = ['Main', 'Other'];
export const Step = ({i, r}) => <Rive ref={r} source={require('./steps.riv')} artboardName={STEPS[i]} stateMachineName="Brain" />;
export const next = (r) => r.current.fireState('Brain', 'blink'); // WRONG)");
  EXPECT_EQ(audit().only("rive.name").severity, "warning");
}

TEST_F(App, AResourceNeedsTheSameCopyOnEachPlatform) {
  make_react_native();
  write("App.tsx", "import Rive from 'rive-react-native';\nexport default () => <Rive resourceName='pet' />;");
  write("android/settings.gradle", "");
  write("ios/pet.riv", to_riv(pet()));
  EXPECT_THAT(audit().only("app.bundled").message, HasSubstr("Android needs a copy"));
  write("android/app/src/main/res/raw/pet.riv", menu_riv());
  EXPECT_THAT(audit().only("app.bundled").message, HasSubstr("differ"));
  write("android/app/src/main/res/raw/pet.riv", to_riv(pet()));
  EXPECT_THAT(audit().findings, IsEmpty());
  write("ios/A.xcodeproj/project.pbxproj", "{objects = {A /* other.riv in Resources */ = {isa = PBXBuildFile;};};}");
  EXPECT_THAT(audit().only("app.bundled").message, HasSubstr("not among the resources"));
}

TEST_F(App, ReactNativesPackageTellsTheRuntime) {
  make_react_native();
  write("android/settings.gradle", "");
  write("android/app/src/main/res/raw/pet.riv", to_riv(pet()));
  write("ios/pet.riv", to_riv(pet()));
  const Found unchecked = audit({"check", "--profile", "release"}).only("rive.runtime");
  EXPECT_EQ(unchecked.path, "package.json");
  EXPECT_THAT(unchecked.message, HasSubstr("is not installed"));
  write("node_modules/rive-react-native/package.json", R"({"runtimeVersions": {"android": "9.0.0"}})");
  EXPECT_THAT(audit().messages("rive.runtime"), testing::Contains(HasSubstr("rive-android 9.0.0 (node_modules/")));
}

TEST_F(App, SwiftIsFollowedThroughEnumsStructsAndSubclasses) {
  add_files("Pet");
  expect_marked_lines("Pet/Views.swift", R"swift(import RiveRuntime
enum Art: String {
  case pet
  case dog = "hound" // WRONG
}
struct Tab { var model: RiveViewModel }
let tabs = [
  Tab(model: RiveViewModel(fileName: "pet", stateMachineName: "Brain")),
  Tab(model: RiveViewModel(fileName: "menu", stateMachineName: "Brain")), // WRONG
]
class Menu: RiveViewModel {
  init() { super.init(fileName: "menu") }
  func open() {
    triggerInput("open")
    triggerInput("blink") // WRONG
  }
}
func show(_ art: Art) -> RiveViewModel { RiveViewModel(fileName: art.rawValue) }
func main() {
  show(.dog)
  show(.pet).setInput("happy", value: true)
  show(.pet).setInput("blink", value: true) // WRONG
})swift");
}

TEST_F(App, TheScriptOfAPageIsRead) {
  add_files("public");
  write("package.json", "{}");
  expect_marked_lines("src/Pet.vue", R"(<template><canvas @click="x < 1" /></template>
<script setup>
import {Rive} from '@rive-app/canvas';
const rive = new Rive({src: '/base/pet.riv?v=2', stateMachines: 'Brain', onLoad() {
  const inputs = rive.stateMachineInputs('Brain');
  inputs.find((each) => each.name === 'blink');
  inputs.find((each) => each.name === 'open'); // WRONG
}});
new Rive({src: 'https://example.org/a.riv', artboard: 'Far'}); // COMPUTED
new Rive({src: '/gone.riv'}); // WRONG
</script>)");
}

TEST_F(App, AWrapperThatAlsoDownloadsIsCounted) {
  add_files("public");
  write("package.json", "{}");
  expect_marked_lines("src/Pet.tsx", R"(import {useRive} from '@rive-app/react-canvas';
const Show = ({url}) => useRive({src: url}).RiveComponent; // COMPUTED
const both = [<Show url="/pet.riv" />, <Show url="https://example.org/a.riv" />];)");
}

TEST_F(App, CodeInUtf16WithoutAMarkIsAnError) {
  make_flutter();
  write("plain.txt", "import 'package:rive/rive.dart';\nfinal pet = RiveAnimation.asset('assets/gone.riv');\n");
  shell("mkdir -p lib && iconv -t utf-16le plain.txt >lib/main.dart");
  const Found found = audit().only("app.reference");
  EXPECT_EQ(found.severity, "error");
  EXPECT_THAT(found.message, testing::HasSubstr("UTF-16 without a byte-order mark"));
}

TEST_F(App, CodeThatWasNotUnderstoodIsSaid) {
  add_files("App");
  write("App.xcodeproj/project.pbxproj", "");
  write("App/Main.swift", "import RiveRuntime\nlet a = SomeRiveKit.make()");
  EXPECT_THAT(audit().only("app.reference").message, HasSubstr("no call in the project was understood"));
  write("App/Old.m", "@import RiveRuntime;");
  EXPECT_THAT(audit().only("app.reference").message, HasSubstr("does not read this language"));
}

TEST_F(App, WhatTheAppCannotMeetIsANote) {
  make_flutter();
  write("assets/pet.riv", two_pets("happy"));
  write("assets/menu.riv", pet_with([](rive::File& file) {
          insert_before(file, nth(file, Type::ViewModel), {{Type::ImageAsset, {{Key::Asset_name, "face"}}}});
        }));
  const auto severity_with = [&](const std::string& rule, const std::string& code) {
    write("lib/main.dart", code);
    return audit().only(rule).severity;
  };
  const auto using_happy_in = [](const std::string& artboard) {
    return "final a = RiveAnimation.asset('assets/pet.riv', artboard: '" + artboard +
           "', onInit: (b) => StateMachineController.fromArtboard(b, 'Brain')!.findSMI('happy'));";
  };
  EXPECT_EQ(severity_with("rive.duplicate-name", ""), "note");
  EXPECT_EQ(severity_with("rive.duplicate-name", using_happy_in("Other")), "warning");
  EXPECT_EQ(severity_with("rive.duplicate-name", using_happy_in("Main")), "note");
  EXPECT_NE(severity_with("rive.asset", "final a = RiveFile.asset('assets/menu.riv');"), "note");
  EXPECT_EQ(severity_with("rive.asset", "final a = RiveFile.asset('assets/menu.riv', assetLoader: Loader());"), "note");
}

TEST_F(App, ADiffNamesTheLinesThatABreakHits) {
  make_flutter();
  write("lib/main.dart", "final a = RiveAnimation.asset('assets/pet.riv',\n  stateMachines: ['Brain']);");
  commit();
  write("assets/pet.riv", pet_renaming("Brain", "Mind"));
  EXPECT_THAT(audit({"diff", "--against", "HEAD"}).only("rive.breaking").message,
              HasSubstr("it is used at lib/main.dart:2"));
  write("assets/pet.riv",
        pet_with([](rive::File& file) { nth(file, Type::StateMachineBool).set({Key::StateMachineBool_value, 1}); }));
  EXPECT_THAT(audit({"diff", "--against", "HEAD"}).only("golden.structure").message,
              HasSubstr("happy: default false → true"));
}

TEST_F(App, AChangeToCodeAloneFailsAPartialRun) {
  make_flutter();
  write("lib/names.dart", "const machine = 'Brain';");
  write("lib/main.dart", "final a = RiveAnimation.asset('assets/pet.riv', stateMachines: [machine]);");
  commit();
  write("lib/names.dart", "const machine = 'Brian';");
  EXPECT_THAT(audit({"check", "--since", "HEAD"}).only("app.reference").message, HasSubstr("at lib/main.dart:1"));
  shell("git checkout -q lib");
  write("pubspec.yaml", "name: demo");
  EXPECT_THAT(audit({"check", "--since", "HEAD"}).rules(), ElementsAre("app.bundled"));
}

}  // namespace
}  // namespace animaudit::test
