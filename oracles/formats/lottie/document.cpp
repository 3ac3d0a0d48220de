#include "oracles/formats/lottie/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/lottie/references.hpp"
#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/image_size.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

std::size_t count_keyframes(const Json& json) {
  std::size_t count = keyframes_of(json).size();
  if (count == 0 && json.is_structured())
    for (const Json& item : json) count += count_keyframes(item);
  return count;
}

/// Empty if the header and the lists are as every player needs them.
std::string fault_in_outline(const Json& root) {
  if (!root.is_object()) return "it is no JSON object";
  for (const auto& [key, meaning] : {std::pair("fr", "frame rate"), {"w", "width"}, {"h", "height"}})
    if (!(number(root, key) > 0))
      return root.contains(key)
                 ? fmt::format("its {} ({}) is {}", meaning, key,
                               text::quoted(root[key].is_string() ? word(root, key) : io::to_line(root[key])))
                 : fmt::format("it has no {} ({})", meaning, key);
  if (!root.contains("op")) return "it has no out point (op)";
  if (number(root, "op") <= number(root, "ip"))
    return fmt::format("it has no frames: it runs from {} (ip) to {} (op)", number(root, "ip"), number(root, "op"));
  if (!field(root, "layers").is_array()) return "it has no list of layers";
  const auto are_objects = [](const Json& list) {
    return std::all_of(list.begin(), list.end(), [](const Json& item) { return item.is_object(); });
  };
  if (!are_objects(items(root, "layers"))) return "one of its layers is no JSON object";
  for (const Json& asset : items(root, "assets"))
    if (!asset.is_object() || !are_objects(items(asset, "layers")))
      return "one of its assets, or a layer of one, is no JSON object";
  return {};
}

std::vector<Element> elements_of(const Json& shapes) {
  std::vector<Element> elements;
  for (const Json& shape : shapes)
    if (word(shape, "ty") != "tr") elements.push_back({word(shape, "nm"), elements_of(items(shape, "it"))});
  return elements;
}

Image image_of(const Json& asset, const std::map<std::string, std::string>& media) {
  Image image{.id = word(asset, "id"),
              .folder = word(asset, "u"),
              .file = word(asset, "p"),
              .digest = word(asset, digest_key),
              .width = number(asset, "w"),
              .height = number(asset, "h")};
  if (image.file.starts_with("data:")) {
    const bool is_bitmap = image.file.starts_with("data:image/png") || image.file.starts_with("data:image/jp") ||
                           image.file.starts_with("data:image/webp");
    const auto bytes = io::from_base64(image.file.substr(image.file.find(',') + 1));
    image.pixels = io::image_size(bytes.value_or(""));
    image.is_damaged = is_bitmap && !image.pixels;
    image.digest = io::sha256(bytes.value_or(image.file));
    image.file.clear();
  } else if (const auto packed = media.find(std::string(path::file_name(image.file))); packed != media.end()) {
    image.pixels = io::image_size(packed->second);
    image.is_damaged = path::extension(image.file) != ".svg" && !image.pixels;
    image.digest = io::sha256(packed->second);
  }
  return image;
}

bool has_font(const std::map<std::string, std::string>& media, const std::string& family) {
  return media.contains(family + ".ttf") || media.contains(family + ".otf");
}

Animation animation_of(Json json, const std::map<std::string, std::string>& media, const io::Limits& limits) {
  Animation animation{.json = std::make_shared<const Json>(std::move(json))};
  const Json& root = *animation.json;
  animation.exporter = word(root, "v");
  animation.width = number(root, "w");
  animation.height = number(root, "h");
  animation.fps = number(root, "fr");
  animation.first_frame = number(root, "ip");
  animation.end_frame = number(root, "op");
  animation.has_glyphs = !items(root, "chars").empty();
  animation.keyframes = count_keyframes(root);
  for (const Json& marker : items(root, "markers"))
    animation.markers.push_back({word(marker, "cm"), number(marker, "tm"), number(marker, "dr")});
  for (const Json& font : items(field(root, "fonts"), "list"))
    animation.fonts.push_back(
        {word(font, "fName"), word(font, "fFamily"), word(font, "fStyle"), has_font(media, word(font, "fFamily"))});
  animation.compositions.emplace_back();
  for (const Json& asset : items(root, "assets")) {
    if (asset.contains("layers")) {
      animation.compositions.push_back({word(asset, "id")});
    } else if (asset.contains("p")) {
      animation.images.push_back(image_of(asset, media));
    }
  }
  const std::vector<const Json*> lists = animation.layer_lists();
  for (std::size_t at = 0; at < lists.size(); ++at)
    for (const Json& layer : *lists[at])
      animation.compositions[at].layers.push_back({word(layer, "nm"), elements_of(items(layer, "shapes"))});
  resolve_references(animation, limits);
  return animation;
}

void read_other_json(Contents& contents, Document& document, Syntax& syntax) {
  for (auto& [name, text] : contents.other_json) {
    try {
      document.other_json[name] = std::make_shared<const Json>(io::parse_json(std::move(text)));
    } catch (const io::JsonSyntaxError& error) {
      syntax.all.push_back({name, fmt::format("its {} is not valid JSON: {}", name, error.what())});
    }
  }
  const auto manifest = document.other_json.find(manifest_name);
  if (manifest == document.other_json.end()) return;
  for (const Json& listed : items(*manifest->second, "animations")) {
    const std::string id = word(listed, "id");
    if (std::none_of(contents.animations.begin(), contents.animations.end(),
                     [&](const auto& each) { return path::stem(each.first) == id; }))
      syntax.all.push_back(
          {id, fmt::format("its manifest lists the animation {}, which the archive lacks", text::quoted(id))});
  }
}

}  // namespace

std::vector<const Json*> Animation::layer_lists() const {
  std::vector<const Json*> lists{&items(*json, "layers")};
  for (const Json& asset : items(*json, "assets"))
    if (asset.contains("layers")) lists.push_back(&items(asset, "layers"));
  return lists;
}

const Animation& Document::default_animation() const {
  const auto manifest = other_json.find(manifest_name);
  if (manifest == other_json.end()) return animations.front();
  const Json& listed = items(*manifest->second, "animations");
  for (const std::string& id :
       {word(field(*manifest->second, "initial"), "animation"), word(*manifest->second, "activeAnimationId"),
        listed.empty() ? "" : word(listed.front(), "id")})
    for (const Animation& animation : animations)
      if (animation.name == id) return animation;
  return animations.front();
}

std::string Document::listed_member() const {
  const auto manifest = other_json.find(manifest_name);
  if (manifest == other_json.end()) return {};
  const Json& listed = items(*manifest->second, "animations");
  std::string id = word(field(*manifest->second, "initial"), "animation");
  if (id.empty() && !listed.empty()) id = word(listed.front(), "id");
  return (word(*manifest->second, "version") == "2" ? "a/" : "animations/") + id;
}

double Document::image_bytes() const {
  constexpr double bytes_a_pixel = 4;
  double bytes = 0;
  for (const Animation& animation : animations)
    for (const Image& image : animation.images) bytes += bytes_a_pixel * image.width * image.height;
  return bytes;
}

std::size_t Document::keyframes() const {
  std::size_t count = 0;
  for (const Animation& animation : animations) count += animation.keyframes;
  return count;
}

Document read_document(Contents contents, const io::Limits& limits, Syntax& syntax) {
  Document document{
      .packing = contents.packing, .media = std::move(contents.media), .media_paths = std::move(contents.media_paths)};
  for (const std::string& member : contents.json_order) {
    if (document.first_json.empty()) document.first_json = member;
    if (member != manifest_name) document.last_json = member;
  }
  if (contents.animations.empty()) syntax.all.push_back({.message = "the archive holds no animation"});
  if (!contents.animations.empty()) read_other_json(contents, document, syntax);
  for (auto& [member, text] : contents.animations) {
    const std::string place = member.empty() ? "" : fmt::format("in {}, ", member);
    try {
      Json json = io::parse_json(std::move(text));
      if (const std::string fault = fault_in_outline(json); !fault.empty()) {
        syntax.all.push_back({member, place + fault});
        continue;
      }
      document.animations.push_back(animation_of(std::move(json), document.media, limits));
      document.animations.back().member = member;
      if (contents.animations.size() > 1) document.animations.back().name = path::stem(member);
    } catch (const io::JsonSyntaxError& error) {
      syntax.all.push_back({member,
                            fmt::format("{}the JSON is not valid: {}", place, error.what()),
                            {contents.packing == Packing::none ? error.line : 0}});
    }
  }
  return document;
}

std::string title_of_layer(const Json& layer) {
  const std::string name = word(layer, "nm");
  return name.empty() ? std::string(text::trim("the unnamed layer " + word(layer, "ind")))
                      : "the layer " + text::quoted(name);
}

}  // namespace animaudit::lottie
