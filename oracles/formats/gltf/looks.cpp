// Reads how a primitive of a glTF is shaded.

#include <algorithm>
#include <cmath>

#include "oracles/formats/gltf/reading.hpp"

#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

using skin::Attribute;

/// An input of the standard material, and the channels of its texture that feed it.
struct StandardInput {
  const char* name;
  const char* texture;
  bool is_in_pbr;
  std::vector<std::size_t> channels;
  bool is_srgb;
  std::vector<float> factor;             ///< where the file gives none
  std::vector<float> without_texture{};  ///< if not white
};

const std::vector<StandardInput>& standard_inputs() {
  static const std::vector<StandardInput> inputs{
      {"baseColor", "baseColorTexture", true, {0, 1, 2, 3}, true, {1, 1, 1, 1}},
      {"metallic", "metallicRoughnessTexture", true, {2}, false, {1}},
      {"roughness", "metallicRoughnessTexture", true, {1}, false, {1}},
      {"emissive", "emissiveTexture", false, {0, 1, 2}, true, {0, 0, 0}},
      {"occlusion", "occlusionTexture", false, {0}, false, {1}},
      {"normal", "normalTexture", false, {0, 1, 2}, false, {1, 1, 1}, {0.5, 0.5, 1}}};
  return inputs;
}

float linear_of(float srgb) { return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F); }

/// One number or a list of them. Whatever is no number reads as NaN, which differs from any number.
std::vector<float> floats_in(const Json& json, std::vector<float> fallback) {
  if (json.is_null()) return fallback;
  std::vector<float> values;
  for (const Json& item : json) values.push_back(item.is_number() ? item.get<float>() : NAN);
  values.resize(fallback.size(), NAN);
  return values;
}

bool is_one_colour(const io::DecodedImage& image) {
  constexpr int noise = 3;
  for (std::size_t at = 4; at < image.rgba.size(); ++at)
    if (std::abs(image.rgba[at] - image.rgba[at % 4]) > noise) return false;
  return true;
}

class LookReader {
 public:
  LookReader(Reading& reading, const io::Field& primitive, std::map<std::string, Elements> attributes,
             skin::Surface& surface)
      : reading_(reading),
        references_(reading.references),
        primitive_(primitive),
        attributes_(std::move(attributes)),
        surface_(surface),
        look_(surface.look) {}

  void read(const std::vector<std::string>& target_names) && {
    const io::Field* entry = references_.item("materials", io::field(primitive_.json(), "material"));
    Json material = entry != nullptr ? entry->json() : Json::object();
    const bool is_lit = io::field(io::field(material, "extensions"), "KHR_materials_unlit").is_null();
    look_.shaders[0].name = entry != nullptr ? name_in(*entry) : "";
    for (const StandardInput& input : standard_inputs())
      if (is_lit || &input == standard_inputs().data()) read_input(input, material);
    if (reading_.data.options().is_shown) keep_picture(material);
    take_textures(material, "");
    Residue& settings = look_.shaders[0].settings;
    references_.add_rest("material", material, settings);
    if (io::field(material, "alphaMode") == "MASK")
      settings.add("alphaCutoff", material.value("alphaCutoff", Json(0.5)));
    if (entry == nullptr && primitive_.has("material")) settings.add("material", primitive_["material"].json());
    references_.add_rest("primitive", primitive_.json(), settings);
    read_lines(settings);
    if (!is_lit) attributes_.erase("NORMAL");
    const std::vector<io::Field> targets = items_of(primitive_, "targets");
    for (std::size_t i = 0; i < targets.size(); ++i)
      read_target(targets[i], target_names[i].empty() ? fmt::format("#{}", i) : text::quoted(target_names[i]));
    for (auto& [name, elements] : attributes_) add_attribute(name, std::move(elements));
  }

 private:
  /// After the texture's own transform, since packers move a scale and an offset between the two.
  Attribute coordinates_of(const Json& use) {
    const Json& transform = io::field(io::field(use, "extensions"), "KHR_texture_transform");
    const Json& set = io::field(transform.contains("texCoord") ? transform : use, "texCoord");
    const auto found = attributes_.find("TEXCOORD_" + (set.is_null() ? "0" : io::to_line(set)));
    if (found == attributes_.end() || found->second.width != 2) return {Attribute::Kind::coordinates, 2, {0, 0}};
    used_sets_.insert(found->first);
    reading_.data.spend(static_cast<double>(found->second.values.size()));
    const std::vector<float> offset = floats_in(io::field(transform, "offset"), {0, 0});
    const std::vector<float> scale = floats_in(io::field(transform, "scale"), {1, 1});
    const float angle = floats_in(io::field(transform, "rotation"), {0}).front();
    std::vector<float> values = found->second.values;
    for (std::size_t at = 0; at < values.size(); at += 2) {
      const float u = values[at] * scale[0];
      const float v = values[at + 1] * scale[1];
      values[at] = offset[0] + u * std::cos(angle) + v * std::sin(angle);
      values[at + 1] = offset[1] - u * std::sin(angle) + v * std::cos(angle);
    }
    return {Attribute::Kind::coordinates, 2, std::move(values)};
  }

  void set_texture(skin::MaterialInput& input, const std::string& key, const Json& use) {
    input.texture.add(key, references_.texture_of(use));
    input.coordinates = coordinates_of(use);
  }

  void keep_picture(const Json& material) {
    const Json& use = io::field(io::field(material, "pbrMetallicRoughness"), "baseColorTexture");
    if (use.is_null()) return;
    look_.shaders[0].picture = references_.picture_of(use);
    look_.picture_coordinates = look_.inputs.at(standard_inputs().front().name).coordinates;
  }

  /// Whether each triangle lies on one spot of the image, as on a palette.
  bool shows_single_texels(const Attribute& coordinates) const {
    for (std::size_t corner = 0; corner < surface_.triangles.size(); ++corner)
      if (!std::ranges::equal(coordinates.at(surface_.triangles[corner]),
                              coordinates.at(surface_.triangles[corner / 3 * 3])))
        return false;
    return std::all_of(coordinates.values.begin(), coordinates.values.end(),
                       [](float each) { return each >= 0 && each <= 1; });
  }

  void read_input(const StandardInput& standard, const Json& material) {
    const Json& holder = standard.is_in_pbr ? io::field(material, "pbrMetallicRoughness") : material;
    skin::MaterialInput& input = look_.inputs[standard.name];
    input.factor = floats_in(io::field(holder, fmt::format("{}Factor", standard.name)), standard.factor);
    if (standard.name == std::string_view("emissive")) {
      const Json& extension = io::field(io::field(material, "extensions"), "KHR_materials_emissive_strength");
      for (float& part : input.factor) part *= floats_in(io::field(extension, "emissiveStrength"), {1}).front();
    }
    const Json& use = io::field(holder, standard.texture);
    if (!use.is_null()) set_texture(input, standard.texture, use);
    const bool is_black = std::all_of(input.factor.begin(), input.factor.end(), [](float part) { return part == 0; });
    if (use.is_null() || is_black) {
      input.plain = {.width = input.factor.size(),
                     .values = standard.without_texture.empty() ? input.factor : standard.without_texture};
      return;
    }
    const io::DecodedImage* image = references_.pixels_of(use);
    // A scale or a strength is not part of the product.
    if (image == nullptr || !field_table().rest_of("textureInfo", use).is_null()) return;
    const auto [known, is_new] = reading_.is_one_colour.try_emplace(image);
    if (is_new) known->second = is_one_colour(*image);
    if (!known->second && !shows_single_texels(input.coordinates)) return;
    input.plain.width = input.factor.size();
    const auto step = [&](float share, std::size_t size) {
      return known->second ? 0 : std::min(size - 1, static_cast<std::size_t>(share * static_cast<float>(size)));
    };
    for (std::size_t vertex = 0; vertex < (known->second ? 1 : surface_.vertex_count()); ++vertex) {
      const std::span<const float> at = input.coordinates.at(vertex);
      const std::uint8_t* texel =
          &image->rgba[4 * (step(at[1], image->height) * image->width + step(at[0], image->width))];
      for (std::size_t i = 0; i < standard.channels.size(); ++i) {
        const float value = static_cast<float>(texel[standard.channels[i]]) / 255;
        input.plain.values.push_back(input.factor[i] * (standard.is_srgb && i < 3 ? linear_of(value) : value));
      }
    }
  }

  /// Takes each use of a texture out of the material. Those of extensions become inputs too.
  void take_textures(Json& object, const std::string& place) {
    for (auto item = object.begin(); object.is_object() && item != object.end();) {
      const std::string& key = item.key();
      if (!key.ends_with("Texture") || !item->contains("index")) {
        if (key != "extras") take_textures(*item, member_place(place, key));
        ++item;
        continue;
      }
      const auto is_this = [&](const StandardInput& input) { return key == input.texture; };
      if (place.starts_with("extensions") || std::none_of(standard_inputs().begin(), standard_inputs().end(), is_this))
        set_texture(look_.inputs[member_place(place, key.substr(0, key.rfind("Texture")))], member_place(place, key),
                    *item);
      item = object.erase(item);
    }
  }

  /// Points and lines are compared by their places alone, so what joins them is kept as it stands.
  void read_lines(Residue& settings) {
    constexpr std::size_t triangles = 4;
    constexpr std::size_t triangle_fan = 6;
    const std::size_t mode = count_or(primitive_, "mode", triangles);
    if (mode >= triangles && mode <= triangle_fan) return;
    settings.add("mode", mode);
    if (primitive_.has("indices")) settings.add("indices", reading_.data.read_indices(primitive_["indices"]));
  }

  void read_target(const io::Field& target, const std::string& name) {
    for (const io::Field& part : target.members()) {
      if (part.key() == "POSITION" || (part.key() == "NORMAL" && !attributes_.contains("NORMAL"))) continue;
      Elements moves = reading_.data.read(part);
      if (moves.count() != surface_.vertex_count())
        throw DataError(fmt::format("the {} of morph target {} of {} does not have one element for each vertex",
                                    part.key(), name, surface_.name));
      if (std::all_of(moves.values.begin(), moves.values.end(), [](float move) { return move == 0; })) continue;
      // Packers store these in normalised bytes, which hold no more than 1.
      const bool is_direction = part.key() == "NORMAL" || part.key() == "TANGENT";
      for (float& move : moves.values) move = is_direction ? std::clamp(move, -1.0F, 1.0F) : move;
      const Elements* normals = part.key() == "NORMAL" ? &attributes_["NORMAL"] : nullptr;
      if (normals == nullptr || moves.width != 3 || normals->width != 3) {
        look_.attributes[fmt::format("values of {} in the morph target {}", part.key(), name)] = {
            .width = moves.width, .values = std::move(moves.values), .is_spare = part.key() == "TANGENT"};
        continue;
      }
      for (std::size_t i = 0; i < moves.values.size(); ++i) moves.values[i] += normals->values[i];
      look_.attributes[fmt::format("{} in the morph target {}", skin::normals_name, name)] = {
          Attribute::Kind::direction, 3, std::move(moves.values)};
    }
  }

  void add_attribute(const std::string& name, Elements elements) {
    if (used_sets_.contains(name)) return;
    Attribute attribute{.width = elements.width, .values = std::move(elements.values), .is_spare = true};
    std::string title = "values of " + name;
    if (name == "NORMAL" && attribute.width == 3) {
      title = skin::normals_name;
      attribute.kind = Attribute::Kind::direction;
    } else if (name == "TANGENT" && attribute.width == 4) {
      title = "tangents";
      attribute.kind = Attribute::Kind::direction;
    } else if (name.starts_with("TEXCOORD_")) {
      title = fmt::format("UVs ({})", name);
      attribute.kind = Attribute::Kind::coordinates;
    } else if (name == "COLOR_0" && attribute.width >= 3) {
      title = "vertex colours";
      std::vector<float> rgba;
      rgba.reserve(4 * surface_.vertex_count());
      for (std::size_t i = 0; i < 4 * surface_.vertex_count(); ++i)
        rgba.push_back(i % 4 < attribute.width ? attribute.at(i / 4)[i % 4] : 1);
      // White changes nothing, and packers drop it.
      const bool is_white = std::all_of(rgba.begin(), rgba.end(), [](float part) { return part > 0.99F; });
      if (is_white) return;
      attribute = {.width = 4, .values = std::move(rgba)};
    }
    look_.attributes[title] = std::move(attribute);
  }

  Reading& reading_;
  References& references_;
  const io::Field& primitive_;
  std::map<std::string, Elements> attributes_;
  skin::Surface& surface_;
  skin::Look& look_;
  std::set<std::string> used_sets_;
};

}  // namespace

void read_look(Reading& reading, const io::Field& primitive, std::map<std::string, Elements> attributes,
               const std::vector<std::string>& target_names, skin::Surface& surface) {
  LookReader(reading, primitive, std::move(attributes), surface).read(target_names);
}

}  // namespace animaudit::gltf
