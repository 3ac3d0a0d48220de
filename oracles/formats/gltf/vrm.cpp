// Reads what VRM 0.x, VRM 1.0 and VRM Animation add to a glTF: which node is which bone, the expressions and the
// springs.

#include <algorithm>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

/// Version 0 writes -1 for a bone that the avatar lacks.
void read_humanoid(Reading& reading, const io::Field& vrm) {
  if (!vrm.find("humanoid") || !vrm["humanoid"].find("humanBones")) return;
  const io::Field bones = vrm["humanoid"]["humanBones"];
  const bool is_list = bones.json().is_array();
  for (const io::Field& bone : is_list ? bones.items() : bones.members())
    if (!bone.json().is_null() && bone.find("node") && bone["node"].number() >= 0)
      reading.character.nodes[reading.data.index(bone["node"], "nodes")].role =
          is_list ? bone["bone"].text() : bone.key();
}

/// The first node that shows the mesh, since version 0 binds to a mesh and not to a node.
std::optional<std::size_t> node_of_bind(Reading& reading, const io::Field& bind) {
  const std::vector<io::Field>& nodes = reading.data.list("nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i)
    if (bind.has("node") ? bind["node"].json() == i
                         : bind.has("mesh") && nodes[i].has("mesh") && nodes[i]["mesh"].json() == bind["mesh"].json())
      return i;
  return std::nullopt;
}

/// Its settings but for the morph binds. Writers leave out those that are at their defaults.
std::vector<std::string> settings_of(const io::Field& expression) {
  std::vector<std::string> parts;
  for (const char* key : {"isBinary", "overrideBlink", "overrideLookAt", "overrideMouth", "materialColorBinds",
                          "textureTransformBinds", "materialValues"})
    if (expression.has(key))
      if (const Json& value = expression[key].json(); !value.empty() && value != false && value != "none")
        parts.push_back(fmt::format("{} {}", key, comparable(value)));
  return parts;
}

void add_expression(Reading& reading, const std::string& name, const io::Field& expression, std::string_view binds,
                    double full_weight) {
  std::vector<std::string> parts = settings_of(expression);
  for (const io::Field& bind : items_of(expression, binds)) {
    const auto node = node_of_bind(reading, bind);
    if (!node || !bind.has("index") || !bind.has("weight") || bind["index"].number() < 0) continue;
    parts.push_back(fmt::format("{} at {}", reading.character.morph_label(*node, count_or(bind, "index", 0)),
                                text::figure(bind["weight"].number() / full_weight)));
  }
  std::sort(parts.begin(), parts.end());
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  reading.character.properties["expression " + name] = parts.empty() ? "no effect" : text::join(parts, ", ");
}

std::vector<io::Field> expressions_of(const io::Field& vrm) {
  std::vector<io::Field> all;
  for (const char* group : {"preset", "custom"})
    if (vrm.find("expressions") && vrm["expressions"].find(group))
      for (const io::Field& expression : vrm["expressions"][group].members()) all.push_back(expression);
  return all;
}

void read_springs(Reading& reading) {
  const auto springs = extension_of(reading.root, {"VRMC_springBone"});
  for (const io::Field& spring : springs ? items_of(*springs, "springs") : std::vector<io::Field>{}) {
    for (const io::Field& joint : items_of(spring, "joints")) {
      if (!joint.has("node")) continue;
      Json settings = joint.json();
      settings.erase("node");
      reading.character.nodes[reading.data.index(joint["node"], "nodes")].properties["spring"] = comparable(settings);
    }
  }
}

void read_version_0(Reading& reading, const io::Field& vrm) {
  reading.character.basis = motion::about_axis(1, 180);  // its avatars face -Z
  if (!vrm.find("blendShapeMaster")) return;
  constexpr double percent = 100;
  for (const io::Field& group : items_of(vrm["blendShapeMaster"], "blendShapeGroups"))
    add_expression(reading, name_in(group), group, "binds", percent);
}

}  // namespace

void read_vrm(Reading& reading) {
  reading.attempt("VRM", [&] {
    const auto vrm = extension_of(reading.root, {"VRMC_vrm", "VRMC_vrm_animation", "VRM"});
    if (!vrm) return;
    read_humanoid(reading, *vrm);
    if (vrm->key() == "VRM") return read_version_0(reading, *vrm);
    read_springs(reading);
    if (const auto gaze = vrm->find("lookAt"))
      reading.character.properties["gaze"] =
          gaze->has("node") ? "that of " + reading.character.label(reading.data.index((*gaze)["node"], "nodes"))
                            : comparable(gaze->json());
    for (const io::Field& expression : expressions_of(*vrm)) {
      // An animation keys each expression's weight as the translation of a node of its own.
      if (expression.has("node")) {
        reading.character.nodes[reading.data.index(expression["node"], "nodes")].properties["expression"] =
            expression.key();
      } else {
        add_expression(reading, expression.key(), expression, "morphTargetBinds", 1);
      }
    }
  });
}

}  // namespace animaudit::gltf
