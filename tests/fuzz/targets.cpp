#include "tests/fuzz/targets.hpp"

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/gesture_project.hpp"
#include "fixtures/greeting.hpp"
#include "oracles/asset/format.hpp"
#include "oracles/formats.hpp"
#include "oracles/io/archive.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/path.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/games.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/old_fbx.hpp"
#include "tests/support/rive_project.hpp"
#include "tests/support/takes.hpp"

// Each target's seeds. They are small, since a fuzzer's reach is its count of runs.
namespace animaudit::fuzz {
namespace {

using fixtures::to_bvh;
using test::in_checkout;
using test::read_bytes;

std::string popping_walk() {
  motion::Motion clip = fixtures::walk(12);
  fixtures::turn(clip, "Head", {6, 6}, 70);
  return to_bvh(clip);
}

/// A spine of three joints that nods.
skin::Character nodding_spine() {
  std::vector<motion::Joint> joints = fixtures::humanoid();
  joints.resize(3);
  joints.back().end_sites = {{0, 10, 0}};
  skin::Character character = fixtures::figure(joints, 0.01);
  character.animations.push_back(
      {.name = "Nod",
       .channels = {{.node = 1, .times = {0, 0.1F, 0.2F}, .values = {0, 0, 0, 1, 0.6F, 0, 0, 0.8F, 0, 0, 0, 1}}},
       .duration = 0.2});
  return character;
}

std::string short_trace() {
  fixtures::Greeting game;
  game.frames = {game.frames.begin() + 47, game.frames.begin() + 55};
  return game.text();
}

std::string rotations_npz() {
  const std::vector<double> still(24, 0.5);
  return npy::write_npz({npy::Array::of("rotations", {3, 2, 4}, still), npy::Array::of("parents", {2}, {-1, 0}, 'i'),
                         npy::Array::of("offsets", {2, 3}, {0, 0, 0, 0, 1, 0}),
                         npy::Array::of("root_positions", {3, 3}, std::vector<double>(9, 1)),
                         npy::Array::of("names", {"Hips", "Spine"})});
}

Target bvh_target() {
  const std::string tiny =
      "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Zrotation Yscale Xrotation\nEnd Site\n{\nOFFSET 0 1 "
      "0\n}\n}\n"
      "MOTION\nFrames: 2\nFrame Time: 0.04\n1 -2.5 1e0 1D1\n0 nan 1 .5\n";
  return {{}, {{"tiny.bvh", tiny}, {"walk.bvh", popping_walk()}}, audit_asset};
}

Target rive_target() {
  return {{},
          {{"pet.riv", test::to_riv(test::pet())},
           {"pictured.riv", test::pet_with([](rive::File& file) {
              test::add_asset(file, test::Type::ImageAsset, "logo",
                              std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2", 24));
            })},
           {"wired.riv", read_bytes(in_checkout("fixtures/demo/gestures/out/chick/chick_babel_tuned_wired.riv"))}},
          audit_asset};
}

Target tensor_target() {
  const auto npy = [](const npy::Shape& shape, std::size_t count, double value) {
    return npy::write_npy(npy::Array::of("", shape, std::vector<double>(count, value)));
  };
  return {{},
          {{"amass.npz", npy::write_npz({npy::Array::of("poses", {2, 72}, std::vector<double>(144, 0.1)),
                                         npy::Array::of("trans", {2, 3}, {0, 0, 1, 0, 0, 1}),
                                         npy::Array::of("mocap_framerate", {}, {60})})},
           {"clip.npz", rotations_npz()},
           {"contacts.npy", npy({5, 4}, 20, 1)},
           {"data.npy", npy({4, 132}, 528, 0.5)},
           {"features.npy", npy({3, 263}, 789, 0)},
           {"batch.npy", npy({2, 22, 3, 4}, 528, 0)},
           {"markers.c3d", test::two_markers_c3d()},
           {"markers.trc", test::two_markers_trc},
           {"positions.npy", npy({4, 21, 3}, 252, 2)},
           {"rotations.npy", npy({5, 3, 4}, 60, 0.5)}},
          audit_asset};
}

Target pickle_target() {
  const test::Project project;
  test::run_tool(project, {"/usr/bin/python3", in_checkout("tests/runtime/research.py"), "seeds"});
  Target target{.run = audit_asset};
  for (const char* name : {"0.pkl", "2.pkl", "5.pkl", "dict.npy", "joblib.pkl", "packed.pkl", "people.pkl", "torch.pt"})
    target.slots[name] = project.read(name);
  target.slots["a.mot"] = "nRows=2\ninDegrees=no\nendheader\ntime\tpelvis_tilt\tknee_angle_r\n0\t1\t1\n0.1\t2\t2\n";
  return target;
}

Target gltf_target() {
  const fixtures::Gltf gltf = fixtures::to_gltf(nodding_spine());
  return {{{"figure.bin", gltf.buffer}}, {{"figure.glb", gltf.glb()}, {"figure.gltf", gltf.json}}, audit_asset};
}

Target fbx_target() {
  fixtures::Fbx file = fixtures::to_fbx(nodding_spine());
  const auto layer = file.add({"AnimationLayer", "Sway"}, file.id_of("AnimationStack", "Nod"));
  file.add_keys(layer, file.id_of("Model", "Hips"), "Lcl Rotation", {0, 0.1, 0.2}, {{0, 9, 1}, {0, 0, 0}, {3, 2, 1}},
                fixtures::Fbx::Span::automatic);
  return {{},
          {{"ascii.fbx", file.ascii()}, {"binary.fbx", file.binary()}, {"old.fbx", test::sliding_box_fbx_6}},
          audit_asset};
}

Target lottie_target() {
  const std::string packed =
      io::write_archive({{"manifest.json", "{}"}, {"a/a.json", test::star_with_image()}, {"i/img_0.png", "png"}});
  const std::string nested = test::star_with_layer(R"({"ty":0,"nm":"Inner","refId":"c","parent":1})",
                                                   R"({"id":"c","layers":[{"ty":3,"ks":{}}]})");
  return {{{"build.gradle", "implementation 'com.airbnb.android:lottie:4.0.0'"}},
          {{"nested.json", nested}, {"text.json", test::star_with_text()}, {"a.lottie", packed}},
          audit_asset};
}

Target gf5_target() {
  return {{},
          {{"bend.motion.json", fixtures::gf5_elbow_bend(40)}, {"blocks.asset.json", fixtures::gf5_blocks()}},
          audit_asset};
}

Target trace_target() { return {{}, {{"game.trace.jsonl", short_trace()}}, audit_asset}; }

Target openpose_target() {
  Target target{.run = audit_asset};
  for (int frame = 0; frame < 4; ++frame)
    (frame == 1 ? target.slots : target.context)[test::frame_file(frame)] =
        test::frame_with({test::person_at(frame), test::person_at(frame, 600)});
  return target;
}

Target landmarks_target() {
  const auto act = [](double time) { return fixtures::Stance{.arm_left = -40 * time}; };
  const Json coco = fixtures::film(act, 8);
  const Json mediapipe = fixtures::film(act, 6, "mediapipe33");
  return {{},
          {{"alphapose.json", test::as_alphapose(coco).dump()},
           {"long.csv", test::as_long_csv(coco)},
           {"markers.trc", test::as_trc(coco)},
           {"mmpose.json", test::as_mmpose(coco).dump()},
           {"ours.json", coco.dump()},
           {"rtmlib.npz", test::as_rtmlib_npz(coco)},
           {"stack.npy", test::as_npy(coco)},
           {"wide.csv", test::as_wide_csv(mediapipe)}},
          audit_asset};
}

Target gesture_target() {
  io::Files files = fixtures::gesture_project();
  for (auto& [name, bytes] : files)
    if (name.starts_with("video/"))
      bytes = fixtures::film([](double time) { return fixtures::Stance{.arm_left = 40 * time}; }, 6).dump();
  files["mocap/helping.json"] =
      fixtures::capture_joints([](double time) { return fixtures::Stance{.head = 9 * time}; }, 4).dump();
  std::erase_if(files, [](const auto& file) {
    return file.first.starts_with("characters/") && !file.first.starts_with("characters/chick/");
  });
  files.merge(fixtures::derived_bundle(files, "chick"));
  Target target{.context = files, .run = audit_asset};
  for (const auto& [name, bytes] : files)
    if (name.ends_with(".json") && !name.starts_with("mocap/w") &&
        (!name.starts_with("video/") || name == "video/celebrating.json"))
      target.slots[name] = bytes;
  return target;
}

Target android_target() {
  Target target{.run = audit_app};
  for (const std::string name : {"settings.gradle.kts", "app/build.gradle.kts", "gradle/libs.versions.toml",
                                 "app/src/main/kotlin/PetActivity.kt", "app/src/main/res/layout/activity_pet.xml",
                                 "app/src/main/res/raw/pet.riv"})
    target.context[name] = read_bytes(in_checkout("fixtures/demo/android/" + name));
  target.slots = target.context;
  target.slots.erase(test::raw_pet);
  target.slots["app/src/main/java/Pet.java"] =
      R"(class Pet { static final String A = "Br" + "ain"; /* c */ RiveAnimationView v;
    void f() { v.setRiveResource(R.raw.pet, "Main", null, A); v.fireState(A, "bl\u0069nk"); char c = '"'; } })";
  target.slots["app/src/main/kotlin/Screen.kt"] =
      R"kt(@Composable fun S(n: String) { val file = rememberRiveFile(RiveFileSource.RawRes.from(R.raw.pet), w)
    Rive(file, artboard = rememberArtboard(file, "Main"), stateMachineName = """${MACHINE}$n"""); view.apply { play("idle") } })kt";
  target.slots["app/src/main/res/values/strings.xml"] =
      R"(<resources><string name="m">"Brain"</string><item type="raw" name="a">@raw/pet</item></resources>)";
  return target;
}

Target app_target() {
  Target target{.run = audit_app};
  target.context["assets/pet.riv"] = read_bytes(in_checkout("fixtures/demo/android/" + std::string(test::raw_pet)));
  target.slots["pubspec.yaml"] = "name: a\nflutter:\n  assets:\n    - assets/\n    - path: b/\n";
  target.slots["package.json"] = R"({"dependencies": {"rive-react-native": "9.8.0"}})";
  target.slots["lib/a.dart"] = R"(import 'package:rive/rive.dart'; enum E { a('pet'); const E(this.f); final String f; }
    class S extends State<W> { m(E e) => RiveAnimation.asset('assets/${e.f}.riv', onInit: (b) { if (x) c = b..artboard('Main'); }); })";
  target.slots["App.tsx"] = R"(import Rive from 'rive-react-native'; const L = [{n: 'Main'}, ...M];
    export default function A({f = 'pet', ...r}) { const [s, set] = useState('Brain'); r.current.fireState(s, `b${f}`);
    return L.map(({n}) => <Rive ref={r} resourceName={f} artboardName={n} {...r} />); })";
  target.slots["A.swift"] = R"(import RiveRuntime
    class M: RiveViewModel { init(_ n: String = "pet") { super.init(fileName: n) } }
    func f(e: E) { switch e { case .a: M().triggerInput("blink") default: l.forEach { M($0).setInput("a", value: 1) } } })";
  target.slots["Pet.vue"] = R"vue(<script setup>import {Rive} from '@rive-app/canvas'; const p = defineProps(['f']);
    const show = n => new Rive({src: `/${p.f}.riv`, artboard: n});</script>
    <template><!-- a --><b v-for="n in ['Main']" v-if="n" @click="show(n)">{{ n }}</b><Pet f="pet"/></template>)vue";
  target.slots["Pet.svelte"] = R"(<script>import R from 'rive-svelte'; export let f;</script>
    {#each ['Main'] as n}{#if n}<R src="/{f}.riv" artboard={n} {...f}/>{:else}a{/if}{/each})";
  target.slots["A.xcodeproj/project.pbxproj"] = R"({objects = {/* a */ 1 = {isa = PBXFileReference; path = "pet.riv"; };
    2 = {isa = PBXGroup; children = (1, ); path = assets; }; 3 = {isa = PBXBuildFile; fileRef = 1; };
    4 = {isa = PBXResourcesBuildPhase; files = (3); }; 5 = {isa = PBXNativeTarget; buildPhases = (4); };
    6 = {isa = PBXProject; mainGroup = 2; targets = (5); }; }; rootObject = 6; })";
  target.slots["Main.storyboard"] = R"(<document><view customModule="Rive"><userDefinedRuntimeAttributes>
    <userDefinedRuntimeAttribute type="string" keyPath="file" value="pet"/></userDefinedRuntimeAttributes></view></document>)";
  target.context["Package.swift"] = "// Rive";
  target.context.insert(target.slots.begin(), target.slots.end());
  return target;
}

Target resource_table_target() {
  const test::Project project;
  project.write("res/raw/pet.riv", "a");
  project.write("res/raw-night/pet.riv", "b");
  project.write("AndroidManifest.xml", R"(<manifest package="org.example.phonics"/>)");
  test::run_tool(project, {"aapt2", "compile", "--dir", "res", "-o", "compiled.zip"});
  test::run_tool(project, {"aapt2", "link", "--manifest", "AndroidManifest.xml", "-o", "app.apk", "compiled.zip"});
  const auto package = std::make_shared<io::Archive>(io::DiskSource(), project.path("app.apk"));
  return {{}, {{"resources.arsc", io::read_all(*package->open("resources.arsc"))}}, read_resource_table};
}

Target golden_target() {
  Target target{.context = {{"walk.bvh", to_bvh(fixtures::walk(6))},
                            {"pet.riv", test::to_riv(test::pet())},
                            {"figure.glb", fixtures::to_gltf(nodding_spine()).glb()},
                            {"clip.npz", rotations_npz()},
                            {"game.trace.jsonl", short_trace()}},
                .run = read_golden};
  const io::MemorySource source(target.context);
  for (const auto& [name, bytes] : target.context) {
    Json summary = Json::object();
    target.slots[name + ".bulk"] =
        LoadedFile(source, name, *format_by_extension(name), {}).asset()->snapshot(summary).value();
    target.slots[name + ".summary"] = summary.dump();
  }
  target.context.insert(target.slots.begin(), target.slots.end());
  return target;
}

Target settings_target() {
  return {{{"walk.bvh", popping_walk()}, {"pet.riv", test::to_riv(test::pet())}},
          {{"animaudit.toml", read_bytes(in_checkout("tests/stored/0.1/animaudit.toml"))},
           {"known.jsonl", read_bytes(in_checkout("tests/stored/0.1/animaudit.baseline.jsonl"))},
           {"report.json", read_bytes(in_checkout("tests/stored/0.1/report.json"))}},
          read_settings};
}

Target game_target() {
  Target target{.context = test::unity_game(), .run = audit_game};
  target.context.merge(test::godot_game());
  target.context["more.res"] = test::binary_library("shut", 1, false);
  target.slots = target.context;
  std::erase_if(target.slots,
                [](const auto& file) { return file.first.ends_with(".meta") || file.first.ends_with(".txt"); });
  return target;
}

/// The same files without their project, which is many times faster.
Target engine_target() {
  Target target{.slots = game_target().slots, .run = audit_asset};
  std::erase_if(target.slots, [](const auto& file) {
    const std::string extension = path::extension(file.first);
    return extension != ".anim" && extension != ".controller" && extension != ".tscn" && extension != ".res";
  });
  target.slots["packed.res"] = test::binary_library("shut", 1, true);
  return target;
}

/// The compressed curves of both engines, which few changes to a whole game would come upon.
Target packed_target() {
  constexpr const char* unity = R"(%YAML 1.1
--- !u!74 &7400000
AnimationClip:
  m_Name: Lift
  m_CompressedRotationCurves:
  - m_Path: Lid
    m_Times: {m_NumItems: 2, m_Data: 0032, m_BitSize: 7}
    m_Values: {m_NumItems: 2, m_Data: 03082080030860da}
  m_AnimationClipSettings: {m_StopTime: 1}
)";
  constexpr const char* godot = R"tres([gd_resource type="Animation" format=3]
[resource]
_compression = {"format_version": 1, "fps": 120, "bounds": [AABB(1, 2, 3, 4, 5, 6)], "pages": [{"time_offset": 0.0,
"data": PackedByteArray(12, 0, 0, 0, 1, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 16, 255, 255, 0, 128, 0, 64, 8, 112, 60, 255, 1)}]}
tracks/0/type = "position_3d"
tracks/0/path = NodePath("Skeleton3D:Hips")
tracks/0/compressed_track = 0
tracks/1/type = "rotation_3d"
tracks/1/path = NodePath("Skeleton3D:Hips")
tracks/1/compressed_track = 0
)tres";
  return {{}, {{"Lift.anim", unity}, {"lift.tres", godot}}, audit_asset};
}

const std::map<std::string, Target (*)()>& makers() {
  static const std::map<std::string, Target (*)()> all{{"android", android_target},     {"app", app_target},
                                                       {"arsc", resource_table_target}, {"bvh", bvh_target},
                                                       {"gesture", gesture_target},     {"gf5", gf5_target},
                                                       {"gltf", gltf_target},           {"golden", golden_target},
                                                       {"openpose", openpose_target},   {"rive", rive_target},
                                                       {"settings", settings_target},   {"tensor", tensor_target},
                                                       {"trace", trace_target},         {"landmarks", landmarks_target},
                                                       {"lottie", lottie_target},       {"fbx", fbx_target},
                                                       {"pickle", pickle_target},       {"game", game_target},
                                                       {"engine", engine_target},       {"packed", packed_target}};
  return all;
}

}  // namespace

std::vector<std::string> Target::seeds() const {
  std::vector<std::string> inputs;
  inputs.reserve(slots.size());
  for (const auto& [name, bytes] : slots) inputs.push_back(static_cast<char>('a' + inputs.size()) + bytes);
  return inputs;
}

void Target::take(std::string_view input) const {
  const std::size_t choice = input.empty() ? slots.size() : static_cast<unsigned char>(input.front() - 'a');
  if (choice >= slots.size()) return;
  const std::string& slot = std::next(slots.begin(), static_cast<std::ptrdiff_t>(choice))->first;
  io::Files files = context;
  files[slot] = input.substr(1);
  run(files, slot);
}

std::vector<std::string> target_names() {
  std::vector<std::string> names;
  for (const auto& [name, maker] : makers()) names.push_back(name);
  return names;
}

Target make_target(const std::string& name) { return makers().at(name)(); }

}  // namespace animaudit::fuzz
