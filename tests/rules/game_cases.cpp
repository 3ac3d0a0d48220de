#include <fmt/core.h>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/json.hpp"
#include "tests/rules/cases.hpp"
#include "tests/support/games.hpp"

// The engine family, and the rules on rigs that games meet.
namespace animaudit::test {
namespace {

Audit with_played_name(const Project& project, const char* name) {
  for (const auto& [file, bytes] : godot_game()) project.write(file, bytes);
  project.write("chest.gd", replaced(project.read("chest.gd"), "\"lift\"", name));
  return project.audit();
}

Audit with_side_state(const Project& project, bool fails) {
  for (const auto& [file, bytes] : unity_game()) project.write(file, bytes);
  const std::string controller =
      replaced(project.read("Assets/Chest.controller"), "  m_AnyStateTransitions",
               fmt::format("  - {{m_State: {{fileID: 30}}}}\n  m_DefaultState: {{fileID: {}}}\n  m_AnyStateTransitions",
                           fails ? 22 : 30));
  project.write("Assets/Chest.controller",
                controller + "--- !u!1102 &30\nAnimatorState:\n  m_Name: Waiting\n  m_Transitions: [{fileID: 23}]\n");
  return project.audit();
}

Audit with_renamed_clip(const Project& project, bool fails) {
  for (const auto& [file, bytes] : godot_game()) project.write(file, bytes);
  project.write("moves.gd", fails ? "const ANIMATIONS = [\"lift\"]" : "func _ready():\n\tprint(\"lift\")");
  project.bless();
  for (const char* file : {"chest.tscn", "chest.gd"})
    project.write(file, replaced_everywhere(project.read(file), "\"lift\"", "\"raise\""));
  return project.audit();
}

template <class Change>
Audit with_changed_gltf(const Project& project, Change change) {
  fixtures::Gltf gltf = fixtures::to_gltf(fixtures::mannequin());
  Json json = Json::parse(gltf.json);
  change(json);
  project.write("a.gltf", json.dump());
  project.write("figure.bin", gltf.buffer);
  return project.audit();
}

Audit with_strided_keys(const Project& project, bool fails) {
  return with_changed_gltf(project, [&](Json& json) {
    const std::size_t times = json["animations"][0]["samplers"][0]["input"];
    if (fails) json["bufferViews"][json["accessors"][times]["bufferView"].get<std::size_t>()]["byteStride"] = 4;
  });
}

Audit with_humanoid_map(const Project& project, bool fails) {
  return with_changed_gltf(project, [&](Json& json) {
    json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"] = {{"hips", {{"node", fails ? 1 : 0}}},
                                                                {"spine", {{"node", fails ? 0 : 1}}}};
  });
}

Audit with_respelt_bone(const Project& project, bool fails) {
  skin::Character character = fixtures::mannequin();
  project.write("model.glb", fixtures::to_gltf(character).glb());
  character.surfaces.clear();
  character.nodes[3].name += fails ? "_" : "Extra";
  project.write("clips.fbx", fixtures::to_fbx(character).binary());
  return project.audit();
}

}  // namespace

RuleCases game_cases() {
  using P = const Project&;
  return {{"engine.reference", [](P p, bool fails) { return with_played_name(p, fails ? "\"Lift\"" : "&\"lift\""); }},
          {"engine.unchecked", [](P p, bool fails) { return with_played_name(p, fails ? "name" : "'lift'"); }},
          {"engine.state", with_side_state},
          {"engine.lost-name", with_renamed_clip},
          {"gltf.stride", with_strided_keys},
          {"gltf.humanoid", with_humanoid_map},
          {"skeleton.spelling", with_respelt_bone}};
}

}  // namespace animaudit::test
