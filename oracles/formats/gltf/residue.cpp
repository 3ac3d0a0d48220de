// Gathers what the other readers leave of a glTF.

#include <algorithm>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

void read_node_residue(Reading& reading, const Json& entry, Residue& residue) {
  References& references = reading.references;
  references.add_rest("node", entry, residue);
  for (const auto& [owner, list] : {std::pair("mesh", "meshes"), {"camera", "cameras"}, {"skin", "skins"}}) {
    if (const io::Field* part = references.item(list, io::field(entry, owner))) {
      references.add_rest(owner, part->json(), residue, owner);
    } else if (entry.contains(owner)) {
      residue.add(owner, entry[owner]);
    }
  }
  const auto lights_in = [](const Json& holder) -> const Json& {
    return io::field(io::field(holder, "extensions"), "KHR_lights_punctual");
  };
  const Json& position = io::field(lights_in(entry), "light");
  if (position.is_null()) return;
  const Json& lights = io::field(lights_in(reading.root.json()), "lights");
  if (position.is_number_unsigned() && lights.is_array() && position < lights.size()) {
    references.add_rest("light", lights[position.get<std::size_t>()], residue, "light");
  } else {
    residue.add("light", position);
  }
}

/// Code picks one of several scenes by its position.
void read_scenes(Reading& reading, Residue& residue) {
  const std::vector<io::Field>& scenes = reading.data.list("scenes");
  std::vector<skin::Node>& nodes = reading.character.nodes;
  std::vector<std::vector<std::string>> holders(nodes.size());
  for (const io::Field& scene : scenes) {
    reading.references.add_rest("scene", scene.json(), residue, fmt::format("scene {}:", scene.key()));
    for (const io::Field& root : items_of(scene, "nodes"))
      holders[reading.data.index(root, "nodes")].push_back(scene.key());
  }
  // The other readers take such a file for a library, all of which counts.
  if (!nodes.empty() && std::all_of(holders.begin(), holders.end(), [](const auto& each) { return each.empty(); }))
    residue.add("the file: what its scenes show", "nothing");
  for (const std::size_t node : reading.character.order) {
    if (nodes[node].parent != motion::no_parent) holders[node] = holders[static_cast<std::size_t>(nodes[node].parent)];
    // Of two scenes, the node's settings tell whether it is in the default one.
    if ((scenes.size() > 2 || holders[node].size() > 1) && !holders[node].empty() && !nodes[node].name.empty())
      nodes[node].residue.add("scenes", text::join(holders[node], ", "));
  }
}

}  // namespace

void read_residue(Reading& reading) {
  Residue& residue = reading.residue;
  References& references = reading.references;
  const std::vector<io::Field>& nodes = reading.data.list("nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i)
    read_node_residue(reading, nodes[i].json(), reading.character.nodes[i].residue);
  read_scenes(reading, residue);
  references.add_rest("file", reading.root.json(), residue, "the file:");
  for (const io::Field& animation : reading.data.list("animations"))
    references.add_rest("animation", animation.json(), residue,
                        fmt::format("clip {}:", text::quoted(name_in(animation))));
  for (const auto& [owner, list] :
       {std::pair("accessor", "accessors"), {"bufferView", "bufferViews"}, {"buffer", "buffers"}, {"image", "images"}})
    for (const io::Field& entry : reading.data.list(list))
      field_table().add_rest(owner, entry.json(), residue, fmt::format("the {}:", list));

  if (reading.has_unread_look) {
    residue.add_bytes("the file, whose shading cannot be decoded: its JSON", canonical_text(reading.root.json()));
    for (std::size_t view = 0; view < reading.data.list("bufferViews").size(); ++view)
      residue.add_bytes("the file, whose shading cannot be decoded: its data", reading.data.stored_bytes(view));
    for (const io::Field& texture : reading.data.list("textures"))
      residue.add("the file, whose shading cannot be decoded: a texture",
                  references.texture_of({{"index", reading.data.index_of(texture, "textures")}}));
  }

  const Json& used = io::field(reading.root.json(), "extensionsUsed");
  const auto is_understood = [](const Json& name) {
    return name.is_string() && field_table().accounts_for("extension", name.get<std::string>());
  };
  if (!std::all_of(used.begin(), used.end(), is_understood)) references.add_unread(residue);
  // A loader that lacks one of these must refuse the file.
  for (const Json& name : io::field(reading.root.json(), "extensionsRequired"))
    if (!is_understood(name)) residue.add("the file: a required extension", name);
}

}  // namespace animaudit::gltf
