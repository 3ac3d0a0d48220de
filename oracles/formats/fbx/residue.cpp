#include "oracles/formats/fbx/residue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/asset/companions.hpp"
#include "oracles/asset/field_table.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/image.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view fbx_fields();
}

namespace animaudit::fbx {
namespace {

const FieldTable& field_table() {
  static const FieldTable table(embedded::fbx_fields());
  return table;
}

class ResidueReader {
 public:
  ResidueReader(const Scene& scene, const io::Source& source, const std::string& path, const LoadOptions& options)
      : scene_(scene), document_(scene.document), source_(source), path_(path), options_(options) {}

  FileResidue read(skin::Character& character) && {
    character.has_looks = true;
    for (std::size_t node = 0; node < scene_.nodes.size(); ++node)
      if (const Json rest = rest_of(*scene_.nodes[node].object); !rest.empty())
        character.nodes[node].residue.add("", rest);
    auto skinned = character.surfaces.begin();
    auto rigid = character.rigid_meshes.begin();
    for (const Mesh& mesh : scene_.meshes) (mesh.surface.influences > 0 ? skinned++ : rigid++)->look = look_of(mesh);

    const Record& root = document_.file.root;
    field_table().add_rest("file", fields_of(root, "file"), residue_.parts, "the file:");
    const Record& settings = root["GlobalSettings"] ? root["GlobalSettings"] : root["Objects"]["GlobalSettings"];
    field_table().add_rest("GlobalSettings", fields_of(settings, "GlobalSettings"), residue_.parts, "the settings:");
    for (const Object& object : document_.objects()) {
      const std::string_view kind = object.record->name;
      if (field_table().accounts_for("object", kind)) continue;
      const Json rest = rest_of(object);
      if (kind != "Deformer" || !rest.empty())
        residue_.parts.add(fmt::format("{} {}:", kind, text::quoted(object.name)), rest);
    }
    add_bind_poses();
    for (const Mesh& mesh : scene_.meshes) add_further_skins(mesh);
    for (const Take& take : scene_.takes) add_other_keys(take);
    residue_.series = series_.finish().series;
    return std::move(residue_);
  }

 private:
  Json json_of(std::span<const Value> values) const {
    Json list = Json::array();
    for (const Value& value : values)
      list.push_back(value.kind == Value::Kind::text    ? Json(document_.plain_name(value.bytes))
                     : value.kind == Value::Kind::whole ? Json(value.whole)
                                                        : Json(value.real));
    return list.size() == 1 ? list.front() : list;
  }

  void add_properties(const Record& list, std::string_view owner, std::map<std::string, Json>& fields) const {
    for (const Record& property : list.children) {
      // Version 7 has a label between the type and the flags.
      const std::size_t first = property.name == "P" ? 4 : 3;
      if (property.values.size() > first && !field_table().accounts_for(owner, property.text()))
        fields[std::string(property.text())] = json_of(std::span(property.values).subspan(first));
    }
  }

  /// Its properties and the records in it, the same in a binary and an ASCII file. What the table accounts for is not
  /// read.
  Json fields_of(const Record& record, std::string_view owner, const Record* usual = nullptr) const {
    std::map<std::string, Json> fields;
    if (usual != nullptr) add_properties(*usual, owner, fields);
    std::map<std::string, Json> records;
    for (const Record& child : record.children) {
      if (child.name == "Properties70" || child.name == "Properties60") {
        add_properties(child, owner, fields);
      } else if (!field_table().accounts_for(owner, child.name)) {
        const bool is_array = child["a"] || (!child.values.empty() && child.values.front().kind == Value::Kind::array);
        records[std::string(child.name)].push_back(is_array ? Json(document_.file.reals(child))
                                                   : child.children.empty()
                                                       ? json_of(child.values)
                                                       : Json::array({json_of(child.values), fields_of(child, "*")}));
      }
    }
    for (auto& [name, all] : records) fields[name] = all.size() == 1 ? std::move(all.front()) : std::move(all);
    // The library's own insertion searches the keys one by one.
    Json object = Json::object();
    for (auto& [name, value] : fields) object.get_ref<Json::object_t&>().push_back({name, std::move(value)});
    return object;
  }

  /// With all that hangs on it and has no comparison of its own, such as a node's camera or a material's textures.
  Json rest_of(const Object& object, std::size_t depth = 0) {
    constexpr std::size_t deepest = 4;  // a material, a layered texture, a texture, and its image
    const std::string_view kind = object.record->name;
    document_.file.spend(static_cast<double>(object.record->children.size() + object.connections.size() + 1) *
                         cost_of_a_field);
    // A file has one template for all the attributes of nodes, be they bones, cameras or lights.
    Json rest = field_table().rest_of(
        kind, fields_of(*object.record, kind, kind == "NodeAttribute" ? nullptr : object.properties.usual));
    if (rest.is_null()) rest = Json::object();
    if (rest.contains("ShadingModel") && rest["ShadingModel"].is_string())
      rest["ShadingModel"] = text::to_lower(rest["ShadingModel"].get<std::string>());
    if (object.subclass == "Light" || object.subclass == "Camera") rest["kind"] = object.subclass;
    if (object.subclass == "Light") rest["Color"] = json_of(object.properties.find("Color"));
    if (kind == "Video" || (kind == "Texture" && object.sources("Video").empty()))
      rest["image"] = image_of(object)->digest;
    std::map<std::string, Json> attached;
    for (const auto& [source, property] : object.connections) {
      const std::string_view other = source->record->name;
      const bool is_own_part =
          other == "Model"      ? kind == "Model" && property.empty()
          : other == "Material" ? kind == "Model"
                                : other == "Deformer" || other.starts_with("Animation") || source->subclass == "Shape";
      if (is_own_part || (other == "Model" && kind == "Deformer")) continue;
      Json part = other == "Model" || depth >= deepest ? Json(source->name) : rest_of(*source, depth + 1);
      if (!part.empty())
        attached[property.empty() ? std::string(other) : fmt::format("{} of {}", other, property)].push_back(
            std::move(part));
    }
    for (auto& [name, parts] : attached) rest[name] = parts.size() == 1 ? std::move(parts.front()) : std::move(parts);
    return rest;
  }

  const std::shared_ptr<const io::DecodedImage>& image_of(const Object& object) {
    const auto [known, is_new] = images_.try_emplace(&object);
    if (!is_new) return known->second;
    std::string embedded;
    for (const Value& value : (*object.record)["Content"].values) embedded += value.bytes;
    if (!document_.file.is_binary) embedded = io::from_base64(embedded).value_or(embedded);
    std::string relative((*object.record)["RelativeFilename"].text());
    std::replace(relative.begin(), relative.end(), '\\', '/');
    // Importers look beside the file for an image that is not where the exporter had it.
    const std::string name(path::file_name(relative));
    std::optional<std::string> bytes = embedded.empty() ? read_companion(source_, path_, relative, options_) : embedded;
    if (!bytes) bytes = read_companion(source_, path_, name, options_);
    io::DecodedImage image = bytes ? io::decode_image(*bytes) : io::DecodedImage{.digest = "the absent " + name};
    if (!options_.is_shown) image.rgba = std::vector<std::uint8_t>();
    return known->second = std::make_shared<const io::DecodedImage>(std::move(image));
  }

  /// Null if the material has no colour texture.
  std::shared_ptr<const io::DecodedImage> picture_of(const Object& material) {
    for (const auto& [texture, property] : material.connections) {
      if (texture->record->name != "Texture" || (property != "DiffuseColor" && !property.ends_with("|baseColor")))
        continue;
      const std::vector<const Object*> videos = texture->sources("Video");
      return image_of(videos.empty() ? *texture : *videos.front());
    }
    return nullptr;
  }

  skin::Look look_of(const Mesh& mesh) {
    const std::vector<const Object*> materials = scene_.nodes[mesh.surface.node].object->sources("Material");
    skin::Look look = read_layers(scene_, mesh, materials.size());
    look.shaders.resize(std::max<std::size_t>(materials.size(), 1));
    for (std::size_t i = 0; i < materials.size(); ++i) {
      const auto [known, is_new] = shaders_.try_emplace(materials[i], skin::Look::Shader{materials[i]->name});
      // Engines find their own material by this name.
      if (is_new) known->second.settings.add("name", materials[i]->name);
      if (const Json rest = is_new ? rest_of(*materials[i]) : Json(); !rest.empty())
        known->second.settings.add("", rest);
      look.shaders[i] = known->second;
      if (options_.is_shown) look.shaders[i].picture = picture_of(*materials[i]);
    }
    if (options_.is_shown && look.attributes.contains("UVs")) {
      look.picture_coordinates = look.attributes["UVs"];
      std::vector<float>& values = look.picture_coordinates.values;
      for (std::size_t v = 1; v < values.size(); v += 2) values[v] = 1 - values[v];
    }
    return look;
  }

  /// We skin by a cluster's Transform, and some importers by its TransformLink.
  void add_bind_poses() {
    std::multiset<std::pair<std::string, std::vector<double>>> by_bone;
    for (const Object* cluster : document_.all("Deformer"))
      if (const auto bones = cluster->sources("Model"); !bones.empty())
        by_bone.emplace(bones.front()->name, document_.file.reals((*cluster->record)["TransformLink"]));
    for (const auto& [bone, matrix] : by_bone)
      for (const double value : matrix) series_.add("the TransformLink of the bones", value);
  }

  /// Only the first skin of a mesh is played.
  void add_further_skins(const Mesh& mesh) {
    const std::vector<const Object*> skins = mesh.geometry->sources("Deformer", "Skin");
    for (std::size_t i = 1; i < skins.size(); ++i)
      for (const Object* cluster : skins[i]->sources("Deformer", "Cluster"))
        for (const Object* bone : cluster->sources("Model"))
          residue_.parts.add(fmt::format("skin {} of {}: {}", i + 1, text::quoted(mesh.surface.name), bone->name),
                             fields_of(*cluster->record, "*"));
  }

  /// Keys on visibility, colours, lenses and properties of the user's own.
  void add_other_keys(const Take& take) {
    constexpr double most_samples = 10'000;
    const auto samples =
        static_cast<std::size_t>(std::min(std::round(take.duration() * document_.frame_rate), most_samples));
    const std::string clip = scene_.takes.size() > 1 ? "clip " + text::quoted(take.name) : "the clip";
    std::multimap<std::string, const Keys*> tracks;
    for (const Layer& layer : take.layers) {
      for (const auto* list : {&layer.keys, &layer.other_keys}) {
        for (const auto& [target, keys] : *list) {
          const auto& [object, property] = target;
          const bool is_slider = document_.is_version_6() && (*object->record)["Shape"] && property != "Visibility";
          if (is_slider || field_table().accounts_for("keyed", property)) continue;
          const bool is_still = std::all_of(keys.curves.begin(), keys.curves.end(),
                                            [](const Curve& curve) { return curve.is_constant(); });
          constexpr double rounding = 1e-5;
          const Vec3 held = keys.at(take.start);
          if (!is_still || length(held - object->properties.vector(property, held)) > rounding)
            tracks.emplace(fmt::format("{}: {} of {}", clip, property, text::quoted(object->name)), &keys);
        }
      }
    }
    for (const auto& [place, keys] : tracks) {
      residue_.parts.add(place, "keyed");
      document_.file.spend(static_cast<double>(3 * samples));
      for (std::size_t i = 0; i <= samples; ++i) {
        const Vec3 value = keys->at(take.start + take.duration() * static_cast<double>(i) /
                                                     static_cast<double>(std::max<std::size_t>(samples, 1)));
        for (std::size_t axis = 0; axis < 3; ++axis) series_.add(place, value[axis]);
      }
    }
  }

  /// In numbers, for the file's budget: objects may be connected in a web with very many paths.
  static constexpr double cost_of_a_field = 8;

  const Scene& scene_;
  const Document& document_;
  const io::Source& source_;
  const std::string& path_;
  const LoadOptions& options_;
  FileResidue residue_;
  SeriesBuilder series_;
  std::map<const Object*, std::shared_ptr<const io::DecodedImage>> images_;
  std::map<const Object*, skin::Look::Shader> shaders_;
};

}  // namespace

FileResidue read_residue(const Scene& scene, const io::Source& source, const std::string& path,
                         const LoadOptions& options, skin::Character& character) {
  return ResidueReader(scene, source, path, options).read(character);
}

}  // namespace animaudit::fbx
