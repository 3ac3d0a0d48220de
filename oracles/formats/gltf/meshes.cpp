// Reads the meshes of a glTF, skinned and rigid, with their morph targets.

#include <algorithm>
#include <numeric>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> indices, std::size_t mode) {
  enum Mode : std::uint8_t { list = 4, strip, fan };
  if (mode > fan) throw DataError(fmt::format("a primitive has the mode {}, and the last is 6", mode));
  if (mode == list) return indices;
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; mode > list && i + 2 < indices.size(); ++i)
    triangles.insert(triangles.end(), {indices[mode == fan ? 0 : i], indices[i + 1 + (mode == strip ? i % 2 : 0)],
                                       indices[i + 2 - (mode == strip ? i % 2 : 0)]});
  return triangles;
}

bool is_all_zero(const std::vector<float>& values) {
  return std::all_of(values.begin(), values.end(), [](float value) { return value == 0; });
}

class PrimitiveReader {
 public:
  PrimitiveReader(Reading& reading, const io::Field& primitive, skin::Surface& surface)
      : data_(reading.data), primitive_(primitive), attributes_(primitive["attributes"]), surface_(surface) {
    // Loaders stop at a material that is not there.
    if (const auto material = primitive.find("material"))
      reading.attempt(surface.name, [&] { data_.index(*material, "materials"); });
    surface.material = material_of(reading, primitive);
  }

  /// The attributes that `read` leaves, for the look.
  std::map<std::string, Elements> other_attributes() {
    std::map<std::string, Elements> others;
    for (const io::Field& entry : attributes_.members()) {
      const std::string& name = entry.key();
      // Joints and weights do nothing on a mesh without a skin.
      if (name == "POSITION" || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) continue;
      Elements elements = unpacked_.contains(name) ? std::move(unpacked_[name]) : data_.read(entry);
      const std::size_t width = elements.width;
      others[name] = fitting(std::move(elements), name, width);
    }
    return others;
  }

  void read(bool is_skinned) {
    const auto draco = extension_of(primitive_, {"KHR_draco_mesh_compression"});
    if (draco) std::tie(unpacked_, surface_.triangles) = data_.read_draco(primitive_, *draco);
    if (is_skinned) read_influences();
    if (!attributes_.has("POSITION") && !vertices_) return surface_.triangles.clear();
    surface_.positions =
        attributes_.has("POSITION") ? attribute("POSITION", 3).values : std::vector<float>(3 * *vertices_);
    if (!std::all_of(surface_.positions.begin(), surface_.positions.end(),
                     [](float value) { return std::abs(value) < 1e15F; }))
      throw DataError(fmt::format("a vertex of {} is at NaN or infinity", surface_.name));
    for (const io::Field& target : items_of(primitive_, "targets")) read_target(target);
    if (!draco) read_triangles();
    for (const io::Field& entry : attributes_.members())
      if (!draco && data_.count_of(entry) != vertices_) refuse_count(entry.key());
    for (const std::uint32_t corner : surface_.triangles)
      if (corner >= *vertices_)
        throw DataError(
            fmt::format("{} has a triangle on vertex {}, and {} vertices", surface_.name, corner, *vertices_));
  }

 private:
  [[noreturn]] void refuse_count(const std::string& name) const {
    throw DataError(fmt::format("the {} of {} does not have one element for each vertex", name, surface_.name));
  }

  Elements fitting(Elements elements, const std::string& name, std::size_t width) {
    if (elements.width != width || elements.count() != vertices_.value_or(elements.count())) refuse_count(name);
    vertices_ = elements.count();
    return elements;
  }

  Elements attribute(const std::string& name, std::size_t width) {
    if (unpacked_.contains(name)) return fitting(std::move(unpacked_[name]), name, width);
    if (!attributes_.has(name)) throw DataError(fmt::format("the skinned mesh {} has no {}", surface_.name, name));
    return fitting(data_.read(attributes_[name], width), name, width);
  }

  void read_influences() {
    std::vector<std::pair<Elements, Elements>> sets;
    while (sets.empty() || attributes_.has(fmt::format("JOINTS_{}", sets.size())) ||
           attributes_.has(fmt::format("WEIGHTS_{}", sets.size()))) {
      Elements joints = attribute(fmt::format("JOINTS_{}", sets.size()), 4);
      sets.emplace_back(std::move(joints), attribute(fmt::format("WEIGHTS_{}", sets.size()), 4));
    }
    surface_.influences = 4 * sets.size();
    surface_.weight_step = sets.front().second.step;
    for (std::size_t i = 0; i < *vertices_ * surface_.influences; ++i) {
      const auto& [joints, weights] = sets[i / 4 % sets.size()];
      const float joint = joints.values[i / surface_.influences * 4 + i % 4];
      if (!(joint >= 0)) throw DataError(fmt::format("a vertex of {} names a joint that is no index", surface_.name));
      surface_.joints.push_back(joint);
      surface_.weights.push_back(weights.values[i / surface_.influences * 4 + i % 4]);
    }
  }

  void read_target(const io::Field& target) {
    std::vector<float>& moves = surface_.morphs.emplace_back();
    if (target.has("POSITION")) moves = fitting(data_.read(target["POSITION"], 3), "POSITION", 3).values;
    if (!std::all_of(moves.begin(), moves.end(), [](float value) { return std::abs(value) < 1e15F; }))
      throw DataError(
          fmt::format("morph target {} of {} moves a vertex by NaN or infinity", target.key(), surface_.name));
    if (!is_all_zero(moves)) return;
    moves = {};
    const std::vector<io::Field> others = target.members();
    const auto has_effect = [&](const io::Field& other) {
      return other.key() == "NORMAL" ? !is_all_zero(data_.read(other).values)
                                     : other.key() != "POSITION" && other.key() != "TANGENT";
    };
    if (std::any_of(others.begin(), others.end(), has_effect))
      surface_.shading_morphs.push_back(surface_.morphs.size() - 1);
  }

  void read_triangles() {
    const bool has_indices = primitive_.has("indices");
    std::vector<std::uint32_t> indices =
        has_indices ? data_.read_indices(primitive_["indices"]) : std::vector<std::uint32_t>(*vertices_);
    if (!has_indices) std::iota(indices.begin(), indices.end(), 0U);
    surface_.triangles = as_triangles(std::move(indices), count_or(primitive_, "mode", 4));
  }

  Accessors& data_;
  const io::Field& primitive_;
  io::Field attributes_;
  skin::Surface& surface_;
  std::map<std::string, Elements> unpacked_;
  std::optional<std::size_t> vertices_;
};

/// The specification has no place for these names. Exporters put them in the extras of the mesh, or of a primitive.
std::vector<std::string> morph_names_of(const io::Field& mesh) {
  std::vector<io::Field> places = mesh["primitives"].items();
  std::size_t count = 0;
  for (const io::Field& primitive : places) count = std::max(count, items_of(primitive, "targets").size());
  places.push_back(mesh);
  std::vector<std::string> names(count);
  const Json::json_pointer listed("/extras/targetNames");
  for (const io::Field& place : places) {
    if (!place.json().contains(listed) || !place.json()[listed].is_array()) continue;
    const Json& list = place.json()[listed];
    for (std::size_t i = 0; i < std::min(count, list.size()); ++i)
      if (list[i].is_string()) names[i] = list[i].get<std::string>();
  }
  return names;
}

/// Where a node shows its mesh: once, or at each instance of EXT_mesh_gpu_instancing.
std::vector<skin::Affine> placements_of(Reading& reading, const io::Field& node) {
  const auto instancing = extension_of(node, {"EXT_mesh_gpu_instancing"});
  if (!instancing) return {skin::Affine{}};
  std::vector<skin::Trs> instances;
  for (const io::Field& attribute : (*instancing)["attributes"].members()) {
    const bool is_rotation = attribute.key() == "ROTATION";
    if (!is_rotation && attribute.key() != "TRANSLATION" && attribute.key() != "SCALE") {
      reading.residue.add_bytes(fmt::format("the instances of {}: {}", text::quoted(name_in(node)), attribute.key()),
                                canonical_text(reading.data.read(attribute).values));
      continue;
    }
    const Elements elements = reading.data.read(attribute, is_rotation ? 4 : 3);
    if ((!instances.empty() && instances.size() != elements.count()) ||
        !std::ranges::all_of(elements.values, [](float value) { return std::isfinite(value); }))
      throw DataError(fmt::format("the {} of {} does not have one finite element for each instance", attribute.key(),
                                  text::quoted(name_in(node))));
    instances.resize(elements.count());
    for (std::size_t i = 0; i < elements.count(); ++i) {
      const float* v = &elements.values[i * elements.width];
      if (is_rotation) {
        instances[i].rotation = motion::normalised({v[3], v[0], v[1], v[2]});
      } else {
        (attribute.key() == "SCALE" ? instances[i].scale : instances[i].translation) = {v[0], v[1], v[2]};
      }
    }
  }
  std::vector<skin::Affine> placements(instances.size());
  std::transform(instances.begin(), instances.end(), placements.begin(), skin::Affine::of);
  return placements;
}

/// For each mesh of the file that is read as rigid, its primitives' places in `rigid_meshes`.
using RigidMeshes = std::map<std::size_t, std::vector<std::size_t>>;

void read_mesh_of(Reading& reading, const io::Field& entry, std::size_t node, RigidMeshes& rigid) {
  skin::Character& character = reading.character;
  const std::size_t position = reading.data.index(entry["mesh"], "meshes");
  const io::Field& mesh = reading.data.list("meshes")[position];
  character.nodes[node].morph_names = morph_names_of(mesh);
  if (const auto weights = entry.find("weights") ? entry.find("weights") : mesh.find("weights"))
    character.nodes[node].morph_weights = weights->numbers();
  character.nodes[node].morph_weights.resize(character.nodes[node].morph_names.size());

  const bool is_skinned = entry.has("skin");
  const bool is_known = !is_skinned && rigid.contains(position);
  const std::vector<io::Field> primitives = is_known ? std::vector<io::Field>{} : mesh["primitives"].items();
  for (std::size_t p = 0; p < primitives.size(); ++p) {
    skin::Surface surface{.name = character.label(node) + (p > 0 ? fmt::format("/{}", p) : ""),
                          .node = is_skinned ? node : 0,
                          .primitive = p,
                          .skin = is_skinned ? reading.data.index(entry["skin"], "skins") : 0};
    PrimitiveReader reader(reading, primitives[p], surface);
    reader.read(is_skinned);
    try {
      if (character.has_looks && !surface.positions.empty())
        read_look(reading, primitives[p], reader.other_attributes(), character.nodes[node].morph_names, surface);
    } catch (const DataError&) {
      surface.look = {};
      reading.has_unread_look = true;
    }
    if (!is_skinned) rigid[position].push_back(character.rigid_meshes.size());
    (is_skinned ? character.surfaces : character.rigid_meshes).push_back(std::move(surface));
  }
  if (is_skinned) return;
  const std::vector<skin::Affine> placements = placements_of(reading, entry);
  constexpr double values_in_a_prop = 28;
  reading.data.spend(values_in_a_prop * static_cast<double>(placements.size() * rigid[position].size()));
  for (const skin::Affine& placement : placements)
    for (const std::size_t part : rigid[position]) character.props.push_back({node, part, placement});
}

}  // namespace

void read_meshes(Reading& reading) {
  const std::vector<io::Field>& nodes = reading.data.list("nodes");
  RigidMeshes rigid;
  for (std::size_t i = 0; i < nodes.size(); ++i)
    reading.attempt("the mesh of " + reading.character.label(i), [&] {
      if (nodes[i].has("mesh")) read_mesh_of(reading, nodes[i], i, rigid);
    });
}

}  // namespace animaudit::gltf
