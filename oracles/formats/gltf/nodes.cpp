// Reads the nodes, the scenes and the skins of a glTF.

#include <algorithm>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

template <class Numbers>
skin::Affine affine_at(const Numbers& m, std::size_t first) {
  const auto column = [&](std::size_t c) {
    return skin::Vec3{m[first + 4 * c], m[first + 4 * c + 1], m[first + 4 * c + 2]};
  };
  return {{column(0), column(1), column(2)}, column(3)};
}

/// The members of `defaults` as `entry` has them, since writers leave out a value that is the default.
std::string comparable_members(const Json& entry, Json defaults) {
  for (const auto& item : defaults.items())
    if (entry.is_object() && entry.contains(item.key())) item.value() = entry[item.key()];
  return comparable(defaults);
}

/// No loader needs these, so whatever is malformed in them is passed over.
void read_properties(Reading& reading, const io::Field& entry, skin::Node& node) try {
  if (entry.has("extras") && !entry["extras"].json().empty())
    node.properties["extras"] = comparable(entry["extras"].json());
  if (entry.has("camera")) {
    const io::Field& camera = reading.data.list("cameras")[reading.data.index(entry["camera"], "cameras")];
    node.properties["camera"] = camera.has("perspective")
                                    ? comparable_members(camera["perspective"].json(), {{"yfov", 0}})
                                    : comparable_members(camera["orthographic"].json(), {{"xmag", 0}, {"ymag", 0}});
  }
  if (const auto visibility = extension_of(entry, {"KHR_node_visibility"});
      visibility && visibility->has("visible") && !(*visibility)["visible"].flag())
    node.properties["visibility"] = "hidden";
  const auto light = extension_of(entry, {"KHR_lights_punctual"});
  const auto lights = extension_of(reading.root, {"KHR_lights_punctual"});
  if (!light || !lights) return;
  const std::vector<io::Field> all = items_of(*lights, "lights");
  if (const std::size_t position = count_or(*light, "light", 0); position < all.size())
    node.properties["light"] =
        comparable_members(all[position].json(), {{"type", ""}, {"color", {1, 1, 1}}, {"intensity", 1}});
} catch (const io::BadFile&) {
  return;
}

void read_node(Reading& reading, const io::Field& entry, std::size_t position) {
  skin::Node& node = reading.character.nodes[position];
  node.name = name_in(entry);
  node.place = entry.place();
  read_properties(reading, entry, node);
  for (const io::Field& child : items_of(entry, "children"))
    if (const int other = std::exchange(reading.character.nodes[reading.data.index(child, "nodes")].parent,
                                        static_cast<int>(position));
        other != motion::no_parent)
      reading.add(faults::hierarchy, "#" + child.json().dump(),
                  fmt::format("node {} is a child of both node {} and node {}", child.number(), other, position));
  if (const auto matrix = entry.find("matrix")) node.rest = affine_at(matrix->tuple<16>(), 0).decomposed();
  for (const auto& [key, part] :
       {std::pair("translation", &node.rest.translation), std::pair("scale", &node.rest.scale)})
    for (std::size_t axis = 0; axis < 3 && entry.has(key); ++axis) (*part)[axis] = entry[key].tuple<3>()[axis];
  if (!entry.has("rotation")) return;
  const auto [x, y, z, w] = entry["rotation"].tuple<4>();
  const double size = length(skin::Quat{w, x, y, z});
  if (std::abs(size - 1) > unit_slack)
    reading.add(
        faults::unit_rotation, reading.character.label(position),
        fmt::format("the rest rotation of {} has length {}", reading.character.label(position), text::figure(size)));
  if (size > 0) node.rest.rotation = motion::normalised({w, x, y, z});
}

void read_skin(Reading& reading, const io::Field& entry, skin::Skin& skin) {
  for (const io::Field& joint : entry["joints"].items()) {
    skin.joints.push_back(reading.data.index(joint, "nodes"));
    skin.inverse_binds.emplace_back();
  }
  if (!entry.has("inverseBindMatrices")) return;
  const Elements matrices = reading.data.read(entry["inverseBindMatrices"]);
  const std::string subject = "skin " + entry.key();
  if (matrices.width != 16)
    return reading.add(faults::bind_matrix, subject, fmt::format("the bind matrices of {} are not 4 x 4", subject));
  if (matrices.count() < skin.joints.size())
    return reading.add(
        faults::bind_matrix, subject,
        fmt::format("{} has {} joints and {} bind matrices", subject, skin.joints.size(), matrices.count()));
  for (std::size_t j = 0; j < skin.joints.size(); ++j) {
    const float* m = &matrices.values[16 * j];
    const std::string joint = reading.character.label(skin.joints[j]);
    if (!(std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) < 1e-4F))
      reading.add(
          faults::bind_matrix, joint,
          fmt::format("the bind matrix of {} has the bottom row {} {} {} {}, and not 0 0 0 1; it may be row-major",
                      joint, m[3], m[7], m[11], m[15]));
    skin.inverse_binds[j] = affine_at(m, 0);
    if (skin.inverse_binds[j].is_singular())
      reading.add(faults::bind_matrix, joint, fmt::format("the bind matrix of {} is singular or not finite", joint));
  }
}

/// A file that puts nothing in a scene is a library, and all of it counts.
void mark_scene(Reading& reading) {
  std::vector<skin::Node>& nodes = reading.character.nodes;
  std::set<std::size_t> roots;
  for (const io::Field& scene : reading.data.list("scenes"))
    for (const io::Field& root : items_of(scene, "nodes")) roots.insert(reading.data.index(root, "nodes"));
  for (const std::size_t i : reading.character.order)
    nodes[i].is_in_scene =
        roots.empty() || roots.contains(i) ||
        (nodes[i].parent != motion::no_parent && nodes[static_cast<std::size_t>(nodes[i].parent)].is_in_scene);
  const std::vector<io::Field>& scenes = reading.data.list("scenes");
  if (scenes.size() < 2) return;
  for (const io::Field& root :
       items_of(scenes[reading.root.has("scene") ? reading.data.index(reading.root["scene"], "scenes") : 0], "nodes"))
    roots.erase(reading.data.index(root, "nodes"));
  for (const std::size_t i : reading.character.order)
    if (roots.contains(i) || (nodes[i].parent != motion::no_parent &&
                              nodes[static_cast<std::size_t>(nodes[i].parent)].properties.contains("scene")))
      nodes[i].properties["scene"] = "one that is not the default";
}

}  // namespace

std::string comparable(const Json& json) {
  if (json.is_number()) return text::figure(json.get<double>(), json.is_number_float() ? 5 : 15);
  if (!json.is_structured()) return io::to_line(json);
  std::vector<std::string> parts;
  for (const auto& item : json.items())
    parts.push_back((json.is_object() ? item.key() + ": " : "") + comparable(item.value()));
  if (json.is_object()) std::sort(parts.begin(), parts.end());
  return fmt::format("{}{}{}", json.is_object() ? '{' : '[', text::join(parts, ", "), json.is_object() ? '}' : ']');
}

std::string name_in(const io::Field& field) {
  return field.has("name") && field["name"].json().is_string() ? field["name"].json().get<std::string>() : "";
}

std::vector<io::Field> items_of(const io::Field& field, std::string_view key) {
  return field.find(key) ? field[key].items() : std::vector<io::Field>{};
}

void read_nodes(Reading& reading) {
  skin::Character& character = reading.character;
  const std::vector<io::Field>& nodes = reading.data.list("nodes");
  character.nodes.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) reading.attempt("nodes", [&] { read_node(reading, nodes[i], i); });
  if (const std::vector<std::size_t> lost = character.sort_nodes(); !lost.empty())
    reading.add(
        faults::hierarchy, character.label(lost.front()),
        fmt::format("the node {} is its own ancestor, or hangs under one that is", character.label(lost.front())));
  reading.attempt("scenes", [&] { mark_scene(reading); });
}

void read_skins(Reading& reading) {
  const std::vector<io::Field>& skins = reading.data.list("skins");
  reading.character.skins.resize(skins.size());
  for (std::size_t i = 0; i < skins.size(); ++i)
    reading.attempt("skins", [&] { read_skin(reading, skins[i], reading.character.skins[i]); });
}

}  // namespace animaudit::gltf
