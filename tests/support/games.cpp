#include "tests/support/games.hpp"

#include <fmt/core.h>

#include <bit>

#include "oracles/io/compression.hpp"

namespace animaudit::test {
namespace {

constexpr const char* unity_head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

constexpr const char* lift_clip = R"(--- !u!74 &7400000
AnimationClip:
  m_Name: Lift
  m_PositionCurves:
  - curve:
      m_Curve:
      - {time: 0, value: {x: 0, y: 0, z: 0}, tangentMode: 0}
      - {time: 1, value: {x: 0, y: 0.25, z: 0}, tangentMode: 0}
    path: Lid
  m_AnimationClipSettings: {m_StopTime: 1, m_LoopTime: 0}
  m_EditorCurves:
  - {path: Lid, attribute: m_LocalPosition.y, value: 7}
  m_Events:
  - time: 0.5
    functionName: Thud
)";

constexpr const char* chest_controller = R"(--- !u!1101 &20
AnimatorStateTransition:
  m_Conditions:
  - {m_ConditionMode: 1, m_ConditionEvent: Forgotten}
--- !u!91 &9100000
AnimatorController:
  m_Name: Chest
  m_AnimatorParameters:
  - {m_Name: Unlocked, m_Type: 4}
  m_AnimatorLayers:
  - {m_Name: Base, m_StateMachine: {fileID: 21}}
--- !u!1107 &21
AnimatorStateMachine:
  m_Name: Base
  m_ChildStates:
  - {m_State: {fileID: 22}, m_Position: {x: 250, y: 40}}
  m_AnyStateTransitions:
  - {fileID: 23}
--- !u!1102 &22
AnimatorState:
  m_Name: Lifting
  m_Motion: {fileID: 7400000, guid: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, type: 2}
--- !u!1101 &23
AnimatorStateTransition:
  m_Conditions:
  - {m_ConditionMode: 1, m_ConditionEvent: Unlocked}
  m_DstState: {fileID: 22}
  m_TransitionDuration: 0.1
)";

constexpr const char* door_controller = R"(--- !u!91 &9100000
AnimatorController:
  m_Name: Door
  m_AnimatorParameters:
  - {m_Name: Ajar, m_Type: 4}
)";

constexpr const char* chest_prefab = R"(--- !u!1 &1
GameObject:
  m_Component: [{component: {fileID: 2}}, {component: {fileID: 3}}, {component: {fileID: 4}}]
  m_Name: Chest
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Children: [{fileID: 6}]
  m_Father: {fileID: 0}
--- !u!95 &3
Animator:
  m_GameObject: {fileID: 1}
  m_Controller: {fileID: 9100000, guid: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, type: 2}
--- !u!114 &4
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: cccccccccccccccccccccccccccccccc, type: 3}
--- !u!1 &5
GameObject:
  m_Component: [{component: {fileID: 6}}]
  m_Name: Lid
--- !u!4 &6
Transform:
  m_GameObject: {fileID: 5}
  m_Children: []
  m_Father: {fileID: 2}
)";

constexpr const char* chest_class = R"(using UnityEngine;
public class Chest : MonoBehaviour {
  static readonly int lifting = Animator.StringToHash("Lifting");
  public Material glow;
  Animator animator;
  void Start() {
    animator = GetComponent<Animator>();
    animator.SetBool("Unlocked", true);
    animator.Play(lifting);
    glow.SetFloat("_Strength", 1);
  }
  void Thud() {}
}
)";

constexpr const char* chest_scene = R"([gd_scene load_steps=6 format=3]

[ext_resource type="Script" path="res://chest.gd" id="1"]

[sub_resource type="Animation" id="clip"]
resource_name = "label"
length = 2.0
tracks/0/type = "value"
tracks/0/path = NodePath("Lid:position")
tracks/0/keys = {
"times": PackedFloat32Array(0, 2),
"transitions": PackedFloat32Array(1, 1),
"update": 0,
"values": [Vector2(0, 0), Vector2(0, -40)]
}
tracks/1/type = "method"
tracks/1/path = NodePath(".")
tracks/1/keys = {
"times": PackedFloat32Array(1),
"values": [{"args": [], "method": &"thud"}]
}

[sub_resource type="AnimationLibrary" id="library"]
_data = {
&"lift": SubResource("clip")
}

[sub_resource type="AnimationNodeAnimation" id="state"]
animation = &"lift"

[sub_resource type="AnimationNodeStateMachine" id="machine"]
states/Lifting/node = SubResource("state")
states/Lifting/position = Vector2(300, 100)

[node name="Chest" type="Node2D"]
script = ExtResource("1")

[node name="Lid" type="Node2D" parent="."]

[node name="Sound" type="AudioStreamPlayer" parent="."]

[node name="Player" type="AnimationPlayer" parent="."]
libraries = {
&"": SubResource("library")
}

[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("machine")
anim_player = NodePath("../Player")
)";

constexpr const char* chest_script = R"(extends Node2D
@onready var player: AnimationPlayer = $Player
@onready var states = $Tree.get("parameters/playback")
func _ready():
	player.play("lift")
	states.travel("Lifting")
	$Sound.play(0.5)
func thud():
	pass
)";

std::string words(std::initializer_list<std::uint32_t> numbers) {
  std::string bytes;
  for (const std::uint32_t number : numbers)
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>((number >> shift) & 0xFFU);
  return bytes;
}

std::uint32_t size_of(const std::string& bytes) { return static_cast<std::uint32_t>(bytes.size()); }
std::string sized(const std::string& text) { return words({size_of(text) + 1}) + text + '\0'; }

}  // namespace

io::Files unity_game() {
  io::Files files{{"ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n"}};
  char digit = 'a';
  for (const auto& [name, text] : {std::pair<std::string, std::string>("Lift.anim", lift_clip),
                                   {"Chest.controller", chest_controller},
                                   {"Chest.cs", chest_class},
                                   {"Chest.prefab", chest_prefab},
                                   {"Door.controller", door_controller}}) {
    files["Assets/" + name] = (text.starts_with("---") ? unity_head : "") + text;
    files["Assets/" + name + ".meta"] = fmt::format("fileFormatVersion: 2\nguid: {}\n", std::string(32, digit++));
  }
  return files;
}

io::Files godot_game() {
  return {{"project.godot", "config_version=5\n"}, {"chest.tscn", chest_scene}, {"chest.gd", chest_script}};
}

std::string binary_library(const std::string& clip, float seconds, bool is_compressed) {
  const std::string animation = sized("Animation") + words({1, 0, 4, std::bit_cast<std::uint32_t>(seconds)});
  const std::string library = sized("AnimationLibrary") + words({1, 1, 26, 1, 44}) + sized(clip) + words({24, 2, 0});
  const std::string head = (is_compressed ? "" : "RSRC") + words({0, 0, 4, 3, 6}) + sized("AnimationLibrary") +
                           words({0, 0, 3, 9, 0}) + std::string(44, '\0') + words({2}) + sized("length") +
                           sized("_data") + words({0, 2});
  const std::string entry = sized("local://a");
  const std::uint32_t first = size_of(head) + 2 * (size_of(entry) + 8);
  std::string stream =
      head + entry + words({first, 0}) + entry + words({first + size_of(animation), 0}) + animation + library;
  if (!is_compressed) return stream;
  const std::string block = io::compress(stream);
  return "RSCC" + words({2, 4096, size_of(stream), size_of(block)}) + block;
}

}  // namespace animaudit::test
