// Reads as much of a glTF's materials as a packer leaves alone.

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::gltf {
namespace {

/// Its address or else its size. The look has its pixels.
std::string image_of(Reading& reading, const io::Field& use) {
  const auto item = [&](const char* list, const io::Field& position) {
    return reading.data.list(list)[reading.data.index(position, list)];
  };
  const io::Field texture = item("textures", use["index"]);
  if (!texture.has("source")) return "";
  const io::Field image = item("images", texture["source"]);
  if (image.has("bufferView")) return item("bufferViews", image["bufferView"])["byteLength"].json().dump();
  const std::string address = image["uri"].text();
  return address.starts_with("data:") ? std::to_string(address.size()) : address;
}

std::string finish_of(const io::Field& material) {
  constexpr double usual_cutoff = 0.5;
  const std::string mode = material.has("alphaMode") ? material["alphaMode"].text() : "OPAQUE";
  const std::string words =
      mode == "MASK"    ? fmt::format("cut out at {:.2f}",
                                   material.has("alphaCutoff") ? material["alphaCutoff"].number() : usual_cutoff)
      : mode == "BLEND" ? "blended"
                        : "opaque";
  return material.has("doubleSided") && material["doubleSided"].flag() ? words + " and double-sided" : words;
}

}  // namespace

skin::Material material_of(Reading& reading, const io::Field& primitive) try {
  if (!primitive.has("material")) return {};
  const io::Field& entry = reading.data.list("materials")[reading.data.index(primitive["material"], "materials")];
  skin::Material material{.name = name_in(entry), .finish = finish_of(entry)};
  if (entry.has("emissiveFactor")) material.glow = entry["emissiveFactor"].tuple<3>();
  if (entry.has("emissiveTexture")) material.glow.reset();
  const auto base = entry.find("pbrMetallicRoughness");
  if (!base) return material;
  material.is_textured = base->has("baseColorTexture");
  if (base->has("baseColorFactor")) material.colour = (*base)["baseColorFactor"].tuple<4>();
  if (material.is_textured) material.image = image_of(reading, (*base)["baseColorTexture"]);
  return material;
} catch (const io::BadFile&) {
  return {};
}

}  // namespace animaudit::gltf
