#include <gmock/gmock.h>

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/json.hpp"
#include "tests/support/games.hpp"
#include "tests/support/repository.hpp"

// The clips that a game plays: an engine's own on their skeleton, and those that an import cuts from a model.
namespace animaudit::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

constexpr int tail_bones = 5;

class GameClips : public testing::Test, protected Repository {
 protected:
  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    write(file, replaced(read(file), from, to));
  }

  /// World positions by bone, and then by time.
  std::map<std::string, Json> sampled(const std::string& file, const std::string& times) const {
    const Finished finished = run({"sample", file, "--times", times});
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::map<std::string, Json> positions;
    const Json printed = Json::parse(finished.out);
    for (const Json& node : printed["nodes"]) positions[node["name"]] = node["positions"];
    return positions;
  }

  /// A tail of five bones in a prefab, each a unit along X from the last, and a clip that only turns them about Z.
  void make_unity_tail(const std::string& keys) const {
    for (const auto& [name, bytes] : unity_game()) write(name, bytes);
    std::string curves;
    std::string objects;
    std::string path = "Lid";
    for (int bone = 0; bone < tail_bones; ++bone) {
      path += fmt::format("/Tail{}", bone);
      curves += fmt::format("  - curve:\n      m_Curve:\n{}    path: {}\n",
                            bone == 0 ? keys : "      - {time: 0, value: {x: 0, y: 0, z: 0}}\n", path);
      objects += fmt::format(
          "--- !u!1 &{0}\nGameObject:\n  m_Name: Tail{1}\n--- !u!4 &{2}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n"
          "  m_LocalPosition: {{x: 1, y: 0, z: 0}}\n  m_Father: {{fileID: {3}}}\n",
          100 + bone, bone, 200 + bone, bone == 0 ? 6 : 199 + bone);
    }
    write("Assets/Chest.prefab", read("Assets/Chest.prefab") + objects);
    edit("Assets/Lift.anim", "  m_PositionCurves:", "  m_EulerCurves:\n" + curves + "  m_PositionCurves:");
  }

  /// The same in Godot 3, with three keys on each bone.
  void make_godot_tail(int interpolation, bool loops) const {
    std::string tracks;
    std::string bones;
    for (int bone = 0; bone < tail_bones; ++bone) {
      tracks += fmt::format(
          "tracks/{0}/type = \"transform\"\ntracks/{0}/path = NodePath(\"Bones:tail{0}\")\ntracks/{0}/interp = {1}\n"
          "tracks/{0}/keys = PoolRealArray( 0.1, 2.5, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0.4, -1.5, 0.2, 0.1, 0, 0, 0, "
          "0.258819, "
          "0.965926, 1, 1, 1, 0.8, 0.5, 0, 0.3, 0, 0.173648, 0, 0, 0.984808, 1, 1, 1 )\n",
          bone, interpolation);
      bones += fmt::format(
          "bones/{0}/name = \"tail{0}\"\nbones/{0}/parent = {1}\nbones/{0}/rest = Transform( 0.8, -0.6, 0, 0.6, 0.8, "
          "0, 0, 0, 1, 1, 0, 0 )\n",
          bone, bone - 1);
    }
    write("project.godot", "config_version=4\n");
    write("tail.tscn",
          fmt::format(
              "[gd_scene load_steps=2 format=2]\n\n[sub_resource type=\"Animation\" id=1]\nloop = {}\n{}\n"
              "[node name=\"Tail\" type=\"Spatial\"]\n\n[node name=\"Bones\" type=\"Skeleton\" parent=\".\"]\n{}\n"
              "[node name=\"Player\" type=\"AnimationPlayer\" parent=\".\"]\nanims/wag = SubResource( 1 )\n",
              loops, tracks, bones));
  }
};

constexpr const char* tail_swing =
    "      - {time: 0, value: {x: 0, y: 0, z: 0}}\n      - {time: 1, value: {x: 0, y: 0, z: 90}}\n";

TEST_F(GameClips, AUnityClipIsPosedOnTheSkeletonOfItsPrefab) {
  make_unity_tail(tail_swing);
  // X is mirrored, the lid rises by 0.25, and with flat tangents half the time is half the way.
  const Json tip = sampled("Assets/Lift.anim", "0,0.5,1").at("Tail4");
  EXPECT_THAT(tip[0].get<std::vector<double>>(), Pointwise(DoubleNear(1e-4), {-5.0, 0.0, 0.0}));
  EXPECT_THAT(tip[1].get<std::vector<double>>(),
              Pointwise(DoubleNear(1e-4), {-1 - std::sqrt(8.0), 0.125 + std::sqrt(8.0), 0.0}));
  EXPECT_THAT(tip[2].get<std::vector<double>>(), Pointwise(DoubleNear(1e-4), {-1.0, 4.25, 0.0}));
  EXPECT_THAT(audit().messages("clip.loop"), IsEmpty());

  edit("Assets/Lift.anim", "m_LoopTime: 0", "m_LoopTime: 1");
  EXPECT_EQ(audit().only("clip.loop").severity, "warning");
  edit("Assets/Lift.anim", "m_LoopTime: 1", "m_LoopTime: 1, m_LoopBlend: 1");
  EXPECT_THAT(audit().messages("clip.loop"), IsEmpty());

  shell("rm Assets/Chest.prefab");
  EXPECT_THAT(audit().messages("engine.unchecked"),
              testing::Contains(HasSubstr("the motion of 'Lift' was not judged: no scene")));
}

TEST_F(GameClips, ALegacyClipRunsToItsLastKeyAndLoopsByItsWrapMode) {
  make_unity_tail(tail_swing);
  edit("Assets/Lift.anim", "{m_StopTime: 1, m_LoopTime: 0}", "{m_StopTime: 0.1, m_LoopTime: 1}\n  m_Legacy: 1");
  edit("Assets/Chest.prefab", "--- !u!95 &3\nAnimator:", "--- !u!111 &3\nAnimation:");
  edit("Assets/Chest.prefab", "m_Controller: {fileID: 9100000, guid: " + std::string(32, 'b'),
       "m_Animation: {fileID: 7400000, guid: " + std::string(32, 'a'));
  EXPECT_THAT(sampled("Assets/Lift.anim", "1").at("Tail4")[0].get<std::vector<double>>(),
              Pointwise(DoubleNear(1e-4), {-1.0, 4.25, 0.0}));
  EXPECT_THAT(audit().messages("clip.loop"), IsEmpty());
  edit("Assets/Lift.anim", "m_Legacy: 1", "m_Legacy: 1\n  m_WrapMode: 2");
  EXPECT_EQ(audit().only("clip.loop").severity, "warning");
}

TEST_F(GameClips, ACompressedUnityCurveIsPosedAndFollowed) {
  make_unity_tail("      - {time: 0, value: {x: 0, y: 0, z: 0}}\n");
  // At 0 and 100 hundredths of a second: no turn, and then 90° about Z. W is left out of both, and X has nine bits.
  edit("Assets/Lift.anim", "  m_EulerCurves:", R"(  m_CompressedRotationCurves:
  - m_Path: Lid/Tail0
    m_Times: {m_NumItems: 2, m_Data: 0032, m_BitSize: 7}
    m_Values: {m_NumItems: 2, m_Data: 03082080030860da}
  m_EulerCurves:)");
  const Json tip = sampled("Assets/Lift.anim", "0,1").at("Tail4");
  EXPECT_THAT(tip[0].get<std::vector<double>>(), Pointwise(DoubleNear(0.03), {-5.0, 0.0, 0.0}));
  EXPECT_THAT(tip[1].get<std::vector<double>>(), Pointwise(DoubleNear(0.03), {-1.0, 4.25, 0.0}));

  edit("Assets/Lift.anim", "m_Path: Lid/Tail0", "m_Path: Lid/Tale0");
  EXPECT_THAT(audit().messages("engine.reference"), ElementsAre(HasSubstr("a curve animates 'Lid/Tale0'")));
  edit("Assets/Lift.anim", "60da}", "}");
  EXPECT_THAT(run({"sample", "Assets/Lift.anim"}).err, HasSubstr("one of its curves was not understood"));
}

TEST_F(GameClips, APopIsAWarningOnlyInAClipThatIsPlayed) {
  make_unity_tail(
      "      - {time: 0.48333, value: {x: 0, y: 0, z: 0}}\n      - {time: 0.5, value: {x: 0, y: 0, z: 100}}\n"
      "      - {time: 0.51667, value: {x: 0, y: 0, z: 0}}\n");
  EXPECT_EQ(audit().only("motion.pop").severity, "warning");
  // With a position for each bone, it needs no scene.
  std::string places;
  std::string path = "Lid";
  for (int bone = 0; bone < tail_bones; ++bone)
    places += fmt::format("  - curve:\n      m_Curve: [{{time: 0, value: {{x: 1, y: 0, z: 0}}}}]\n    path: {}\n",
                          path += fmt::format("/Tail{}", bone));
  edit("Assets/Lift.anim", "  m_PositionCurves:\n", "  m_PositionCurves:\n" + places);
  edit("Assets/Chest.controller", "{fileID: 7400000, guid: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, type: 2}", "{fileID: 0}");
  const auto finding = audit().only("motion.pop");
  EXPECT_EQ(finding.severity, "note");
  EXPECT_THAT(finding.message, HasSubstr("nothing in the game plays the clip"));
}

TEST_F(GameClips, CurvesAreComparedByWhatTheyPlay) {
  make_unity_tail(tail_swing);
  const std::string clip = read("Assets/Lift.anim");
  const auto changes = [&](std::string_view from, std::string_view to) {
    write("Assets/New.anim", replaced(clip, from, to));
    return audit({"diff", "Assets/Lift.anim", "Assets/New.anim"}).rules();
  };
  const char* last_key = "      - {time: 1, value: {x: 0, y: 0, z: 90}}";
  EXPECT_THAT(
      changes(last_key, std::string("      - {time: 0.5, value: {x: 0, y: 0, z: 45}, inSlope: {x: 0, y: 0, z: 135}, "
                                    "outSlope: {x: 0, y: 0, z: 135}}\n") +
                            last_key),
      IsEmpty());
  EXPECT_THAT(changes("z: 90}", "z: 90.001}"), IsEmpty());
  EXPECT_THAT(changes("z: 90}", "z: 93}"), ElementsAre("golden.pose"));
  EXPECT_THAT(changes("z: 90}", "z: 90}, inSlope: {x: 0, y: 0, z: Infinity}"), ElementsAre("golden.pose"));
  EXPECT_THAT(changes("z: 90}", "z: 90}, weightedMode: 1, inWeight: {x: 0.8, y: 0.8, z: 0.8}"),
              ElementsAre("golden.pose"));
  EXPECT_THAT(changes("z: 90}", "z: 90}, bounce: 1"), testing::Contains("golden.structure"))
      << "a field that is not known";
}

TEST_F(GameClips, GodotPosesATailAsWeDo) {
  write("pose.gd", R"(extends SceneTree
func _init():
	var tail = load("res://tail.tscn").instance()
	root.add_child(tail)
	yield(self, "idle_frame")
	tail.get_node("Player").play("wag")
	for time in [0.0, 0.2, 0.3, 0.5, 0.7, 0.9]:
		tail.get_node("Player").seek(time, true)
		var tip = tail.get_node("Bones").get_bone_global_pose(4).origin
		print("tip ", tip.x, " ", tip.y, " ", tip.z)
	quit()
)");
  for (const auto& [interpolation, loops] : {std::pair(0, false), {1, false}, {1, true}, {2, false}, {2, true}}) {
    make_godot_tail(interpolation, loops);
    std::istringstream printed(
        shell("HOME=$PWD/.home godot3-server --path . -s pose.gd 2>/dev/null | sed -n 's/^tip //p'"));
    const std::vector<double> due{std::istream_iterator<double>(printed), {}};
    std::vector<double> ours;
    const Json tip = sampled("tail.tscn", "0,0.2,0.3,0.5,0.7,0.9").at("tail4");
    for (const Json& place : tip) ours.insert(ours.end(), place.begin(), place.end());
    EXPECT_THAT(ours, Pointwise(DoubleNear(1e-3), due)) << interpolation << loops;
  }
}

TEST_F(GameClips, ALibraryIsPosedOnTheModelOfTheSceneThatUsesIt) {
  write("project.godot", "config_version=5\n");
  const skin::Character figure = fixtures::mannequin();
  write("hero.glb", fixtures::to_gltf(figure).glb());
  std::string tracks;
  for (std::size_t bone = 0; bone < figure.skins[0].joints.size(); ++bone)
    tracks += fmt::format(
        "tracks/{0}/type = \"rotation_3d\"\ntracks/{0}/path = NodePath(\"Skeleton3D:{1}\")\n"
        "tracks/{0}/keys = PackedFloat32Array(0, 1, 0, 0, 0, 1)\n",
        bone, figure.nodes[figure.skins[0].joints[bone]].name);
  write("moves.tres", "[gd_resource type=\"AnimationLibrary\" format=3]\n[sub_resource type=\"Animation\" id=\"a\"]\n" +
                          tracks + "[resource]\n_data = {\"stand\": SubResource(\"a\")}\n");
  write("hero.tscn", R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://hero.glb" id="1"]
[ext_resource type="AnimationLibrary" path="res://moves.tres" id="2"]
[node name="Hero" instance=ExtResource("1")]
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": ExtResource("2")}
)");
  const skin::Pose rest = pose_at(figure, nullptr, 0);
  const std::size_t last = figure.skins[0].joints.back();
  const motion::Vec3 due = rest.world[last].origin;
  EXPECT_THAT(sampled("moves.tres", "0").at(figure.nodes[last].name)[0].get<std::vector<double>>(),
              Pointwise(DoubleNear(1e-4), {due.x, due.y, due.z}));
  EXPECT_THAT(audit().messages("engine.reference"), IsEmpty());

  const std::string first = figure.nodes[figure.skins[0].joints[0]].name;
  write("hero.glb.import",
        "[params]\n_subresources={\"nodes\": {\"PATH:Skeleton3D\": {\"retarget/bone_map\": "
        "Object(BoneMap,\"bone_map/Pelvis\":&\"" +
            first + "\")}}}\n");
  EXPECT_THAT(audit().messages("engine.reference"),
              ElementsAre(HasSubstr("the bone '" + first + "', which the skeleton lacks")));
  EXPECT_THAT(run({"sample", "moves.tres"}).err, HasSubstr("whose rest pose is known"));
}

TEST_F(GameClips, AModelThatIsImportedAsALibraryHasItsClipsUnderThatName) {
  write("project.godot", "config_version=5\n");
  write("moves.glb", fixtures::to_gltf(fixtures::mannequin()).glb());
  write("moves.glb.import", "[remap]\nimporter=\"animation_library\"\n");
  write("hero.tscn", R"([gd_scene format=3]
[ext_resource type="AnimationLibrary" path="res://moves.glb" id="1"]
[node name="Player" type="AnimationPlayer"]
libraries = {"Moves": ExtResource("1")}
autoplay = "Moves/Walk"
)");
  EXPECT_THAT(audit().rules(), IsEmpty());
  edit("hero.tscn", "Moves/Walk", "Moves/Wolk");
  EXPECT_THAT(audit().messages("engine.reference"), ElementsAre(HasSubstr("did you mean 'Moves/Walk'?")));
  edit("hero.tscn", "Moves/Wolk", "Moves_Walk");
  EXPECT_THAT(audit().messages("engine.reference"), ElementsAre(HasSubstr("the clip 'Moves_Walk'")));
}

/// The mannequin's Walk with a spike on frame 5.
skin::Character walker_with_spike() {
  skin::Character walker = fixtures::mannequin();
  walker.animations.resize(1);
  for (skin::Channel& channel : walker.animations[0].channels)
    if (channel.path == skin::Channel::Path::rotation && walker.nodes[channel.node].name == "LeftArm")
      std::ranges::copy(std::array{0.8F, 0.0F, 0.0F, 0.6F}, &channel.values.at(std::size_t{4} * 5));
  return walker;
}

TEST_F(GameClips, AModelIsJudgedByTheClipsThatItsMetaCuts) {
  write("Hero.fbx", fixtures::to_fbx(walker_with_spike()).binary());
  EXPECT_EQ(audit().only("motion.pop").first_frame, 5);
  const auto cut = [&](const std::string& settings) {
    write("Hero.fbx.meta",
          "ModelImporter:\n  animations:\n    clipAnimations:\n    - {name: Step, takeName: Walk, " + settings + "}\n");
    return audit({"check", "Hero.fbx"});
  };
  EXPECT_EQ(cut("firstFrame: 2, lastFrame: 20").only("motion.pop").first_frame, 3);
  EXPECT_THAT(cut("firstFrame: 10, lastFrame: 20").rules(), IsEmpty());
  const Audit looped = cut("firstFrame: 10, lastFrame: 20, loopTime: 1");
  EXPECT_EQ(looped.only("clip.loop").severity, "warning");
  EXPECT_THAT(looped.each("/findings", "/message"), testing::Not(testing::Contains(HasSubstr("Unreal"))));
  configure("[[override]]\nclips = ['Step']\nrules.clip.loop.loops = true");
  EXPECT_EQ(cut("firstFrame: 10, lastFrame: 20").only("clip.loop").severity, "error");
}

TEST_F(GameClips, AnImportsMaskScaleAndMirrorCount) {
  write("Hero.fbx", fixtures::to_fbx(walker_with_spike()).binary());
  const auto import = [&](const std::string& of_model, const std::string& of_clip) {
    write("Hero.fbx.meta", "ModelImporter:\n  meshes: {" + of_model +
                               "}\n  animations:\n    clipAnimations:\n"
                               "    - {name: Step, takeName: Walk, firstFrame: 0, lastFrame: 999, " +
                               of_clip + "}\n");
    return audit({"check", "Hero.fbx"});
  };
  const std::string mask = "transformMask: [{path: Hips/" + import("", "").only("motion.pop").subject + ", weight: 0}]";
  EXPECT_THAT(import("", mask + ", maskType: 0").of("motion.pop"), IsEmpty());
  EXPECT_THAT(import("", mask + ", maskType: 3").of("motion.pop"), testing::SizeIs(1));

  const std::string side = import("", "").only("motion.pop").subject;
  ASSERT_THAT(side, testing::StartsWith("Left"));
  EXPECT_EQ(import("", "mirror: 1").only("motion.pop").subject, replaced(side, "Left", "Right"));

  configure("[rules]\nclip.root-motion.min_speed = 1000");
  const double speed = import("globalScale: 1", "").only("clip.root-motion").measured;
  ASSERT_GT(speed, 0.1);
  EXPECT_NEAR(import("globalScale: 3", "").only("clip.root-motion").measured, 3 * speed, 0.01);

  configure("[[override]]\nclips = ['Step']\nrules.clip.sync.group = 'gait'");
  EXPECT_THAT(import("", "mirror: 1").messages("clip.sync"), ElementsAre(HasSubstr("its phase is not known")));
}

TEST_F(GameClips, AChangeToImportSettingsHasItsModelAuditedAgain) {
  write("project.godot", "config_version=5\n");
  skin::Character walker = fixtures::mannequin();
  write("hero.glb", fixtures::to_gltf(walker).glb());
  write("hero.gd", "extends Node\nconst CLIPS = [\"Walk\", \"Step\"]\n");
  write("hero.glb.import", R"([params]
animation/fps=30
_subresources={"animations": {"Walk": {"slices/amount": 1, "slice_1/name": "Step", "slice_1/start_frame": 0,
"slice_1/end_frame": 12, "slice_1/loop_mode": 0}}}
)");
  commit();
  EXPECT_THAT(audit().rules(), IsEmpty());
  edit("hero.glb.import", "loop_mode\": 0", "loop_mode\": 1");
  EXPECT_THAT(audit({"check", "--since", "main"}).rules(), testing::Contains("clip.loop"));
}

TEST_F(GameClips, WhatAnimatorsKeyOnPurposeIsNoWarning) {
  skin::Character walker = walker_with_spike();
  const auto pops = [&](const std::string& file) {
    write(file, fixtures::to_gltf(walker).glb());
    return audit({"check", file}).of("motion.pop");
  };
  const std::size_t upper_arm =
      static_cast<std::size_t>(std::ranges::find(walker.nodes, "LeftArm", &skin::Node::name) - walker.nodes.begin());
  skin::Channel& turns = *std::ranges::find_if(walker.animations[0].channels, [&](const skin::Channel& each) {
    return each.node == upper_arm && each.path == skin::Channel::Path::rotation;
  });
  const auto key_turns = [&](auto is_turned) {
    for (std::size_t key = 0; key < turns.times.size(); ++key)
      std::ranges::copy(is_turned(key) ? std::array{0.8F, 0.0F, 0.0F, 0.6F} : std::array{0.0F, 0.0F, 0.0F, 1.0F},
                        &turns.values[4 * key]);
  };
  key_turns([](std::size_t key) { return key == 5 || key == 13 || key == 21; });
  EXPECT_THAT(pops("cycles.glb"),
              ElementsAre(testing::Field(&Found::message, HasSubstr("and again in 2 later cycles"))));
  key_turns([](std::size_t key) { return key >= 10; });
  EXPECT_EQ(pops("stroll.glb").at(0).severity, "warning");
  EXPECT_EQ(pops("sword_attack.glb").at(0).severity, "note");
  walker.animations[0].channels.push_back({upper_arm,
                                           skin::Channel::Path::scale,
                                           skin::Channel::Interpolation::linear,
                                           {0, turns.times[9], turns.times[10]},
                                           {0, 0, 0, 0, 0, 0, 1, 1, 1}});
  EXPECT_THAT(pops("hidden.glb"), IsEmpty());
}

}  // namespace
}  // namespace animaudit::test
