#include "oracles/formats/gltf/references.hpp"

#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::embedded {
std::string_view gltf_fields();
}

namespace animaudit::gltf {

const FieldTable& field_table() {
  static const FieldTable table(embedded::gltf_fields());
  return table;
}

const io::Field* References::item(const std::string& list, const Json& position) {
  const std::vector<io::Field>& items = data_.list(list);
  const double at = position.is_number() ? position.get<double>() : -1;
  return at >= 0 && at < static_cast<double>(items.size()) ? &items[static_cast<std::size_t>(at)] : nullptr;
}

FieldTable::Resolver References::resolver() {
  return [this](const std::string& key, const Json& value) { return follow(key, value); };
}

void References::add_rest(std::string_view owner, const Json& object, Residue& residue, const std::string& place) {
  field_table().add_rest(owner, object, residue, place, resolver());
}

Json References::follow(const std::string& key, const Json& value) {
  if (key.ends_with("Texture") && value.contains("index")) {
    Json texture = texture_of(value);
    texture["mapping"] = {io::field(value, "texCoord"),
                          io::field(io::field(value, "extensions"), "KHR_texture_transform")};
    return texture;
  }
  if (key == "uri" && value.is_string())
    if (const auto bytes = data_.bytes_at(value.get<std::string>())) return io::digest_in_words(*bytes);
  if (const io::Field* node = key == "node" ? item("nodes", value) : nullptr)
    return character_.label(data_.index_of(*node, "nodes"));
  if (const io::Field* view = key == "bufferView" ? item("bufferViews", value) : nullptr)
    return io::digest_in_words(data_.view_bytes(data_.index_of(*view, "bufferViews")));
  // A material may name a material, and so itself.
  if (const io::Field* material = key == "material" && !is_in_material_ ? item("materials", value) : nullptr) {
    is_in_material_ = true;
    Json whole = field_table().rest_of("whole material", material->json(), resolver());
    is_in_material_ = false;
    return whole.is_null() ? Json::object() : whole;
  }
  return {};
}

const io::DecodedImage& References::image(const io::Field& entry) {
  const auto [known, is_new] = images_.try_emplace(entry.key());
  io::DecodedImage& image = known->second;
  if (!is_new) return image;
  const Json& uri = io::field(entry.json(), "uri");
  if (const io::Field* view = item("bufferViews", io::field(entry.json(), "bufferView"))) {
    image = io::decode_image(data_.view_bytes(data_.index_of(*view, "bufferViews")));
  } else if (const auto bytes = uri.is_string() ? data_.bytes_at(uri.get<std::string>()) : std::nullopt) {
    image = io::decode_image(*bytes);
  } else {
    image.digest = "the absent " + io::to_line(uri.is_null() ? io::field(entry.json(), "bufferView") : uri);
  }
  // The pixels serve only to find plain colours, which packers keep in small images.
  constexpr std::size_t most_kept_bytes = 256 * io::mebibyte;
  if (kept_bytes_ + image.rgba.size() > most_kept_bytes) image.rgba = {};
  kept_bytes_ += image.rgba.size();
  return image;
}

std::vector<const io::DecodedImage*> References::images_of(const Json& use) {
  const io::Field* texture = item("textures", io::field(use, "index"));
  if (texture == nullptr) return {};
  std::vector<const Json*> holders{&texture->json()};
  for (const Json& extension : io::field(texture->json(), "extensions")) holders.push_back(&extension);
  std::vector<const io::DecodedImage*> images;
  for (const Json* holder : holders)
    if (const io::Field* entry = item("images", io::field(*holder, "source"))) images.push_back(&image(*entry));
  return images;
}

const io::DecodedImage* References::pixels_of(const Json& use) {
  const std::vector<const io::DecodedImage*> images = images_of(use);
  return images.size() == 1 && !images.front()->rgba.empty() ? images.front() : nullptr;
}

std::shared_ptr<const io::DecodedImage> References::picture_of(const Json& use) {
  for (const io::DecodedImage* image : images_of(use)) {
    if (image->rgba.empty()) continue;
    if (!pictures_.contains(image)) pictures_[image] = std::make_shared<const io::DecodedImage>(*image);
    return pictures_[image];
  }
  return std::make_shared<const io::DecodedImage>();
}

Json References::texture_of(const Json& use) {
  Json result = Json::object();
  const auto add = [&](std::string_view owner, const Json& object) {
    if (const Json rest = field_table().rest_of(owner, object); rest.is_object()) result.update(rest);
  };
  add("textureInfo", use);
  const std::vector<const io::DecodedImage*> images = images_of(use);
  result["image"] = images.empty() ? "none" : images.front()->digest;
  for (std::size_t i = 1; i < images.size(); ++i)
    if (images[i]->digest != images.front()->digest) result["other images"].push_back(images[i]->digest);
  if (const io::Field* texture = item("textures", io::field(use, "index"))) {
    add("texture", texture->json());
    const Json& position = io::field(texture->json(), "sampler");
    if (const io::Field* sampler = item("samplers", position))
      add("sampler", sampler->json());
    else if (!position.is_null())
      result["sampler"] = position;
  }
  return result;
}

void References::add_unread(Residue& residue) {
  for (const io::Field& entry : data_.list("images"))
    if (!images_.contains(entry.key())) residue.add("an image that only an extension may use", image(entry).digest);
  for (const std::size_t view : data_.unread_views())
    residue.add_bytes("a buffer view that only an extension may use", data_.stored_bytes(view));
}

}  // namespace animaudit::gltf
