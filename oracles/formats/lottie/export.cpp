#include "oracles/formats/lottie/export.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

Json sorted(const Json& json) {
  constexpr double largest_whole = 1e15;
  if (json.is_number_float())
    if (const auto value = json.get<double>(); value == std::floor(value) && std::abs(value) < largest_whole)
      return static_cast<std::int64_t>(value);
  if (json.is_primitive()) return json;
  Json copy = json.is_array() ? Json::array() : Json::object();
  std::map<std::string, const Json*> by_key;
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (json.is_array()) copy.push_back(sorted(*item));
    if (json.is_object()) by_key[item.key()] = &*item;
  }
  for (const auto& [key, value] : by_key) copy[key] = sorted(*value);
  return copy;
}

template <class Change>
void change_images(Json& root, const Animation& animation, Change change) {
  if (animation.images.empty()) return;
  auto image = animation.images.begin();
  for (Json& asset : root["assets"])
    if (!asset.contains("layers") && asset.contains("p")) change(asset, *image++);
}

/// A layer that draws nothing keeps its place as a parent.
void blank_layers(Json& owner, const std::function<bool(const Json&)>& is_lost) {
  if (items(owner, "layers").empty()) return;
  for (Json& layer : owner["layers"])
    if (is_lost(layer)) layer["ty"] = static_cast<int>(null_layer);
}

}  // namespace

std::string canonical_json(const Animation& animation) {
  Json root = *animation.json;
  change_images(root, animation, [](Json& asset, const Image& image) {
    asset["p"] = image.file;
    asset[digest_key] = image.digest;
  });
  return sorted(root).dump();
}

bool can_be_played(const Animation& animation) {
  return std::none_of(animation.broken_references.begin(), animation.broken_references.end(),
                      [](const Diagnostic& each) { return each.kind == faults::fatal; });
}

Playable playable(const Document& document, const Animation& animation) {
  Json root = *animation.json;
  Playable result;
  std::set<std::string> absent;
  change_images(root, animation, [&](Json& asset, const Image& image) {
    const auto packed = document.media.find(std::string(path::file_name(image.file)));
    if (packed != document.media.end())
      // A browser tells any other picture by its content.
      asset["p"] = (path::extension(image.file) == ".svg" ? "data:image/svg+xml;base64," : "data:image/png;base64,") +
                   io::base64(packed->second);
    if (image.is_damaged || !word(asset, "p").starts_with("data:")) absent.insert(image.id);
    asset["u"] = "";
    asset["e"] = 1;
  });
  // The player's canvas draws text only from exported glyphs, and would try to fetch a font.
  if (!items(field(root, "fonts"), "list").empty())
    for (Json& font : root["fonts"]["list"])
      if (font.is_object()) font.erase("fPath");
  const auto is_lost = [&](const Json& layer) {
    const bool lacks = type_of(layer) == text_layer
                           ? !animation.has_glyphs
                           : type_of(layer) == image_layer && absent.contains(word(layer, "refId"));
    result.lacks_media |= lacks;
    return lacks;
  };
  blank_layers(root, is_lost);
  Json assets = Json::array();
  for (Json asset : items(root, "assets")) {
    blank_layers(asset, is_lost);
    if (asset.contains("layers") || !absent.contains(word(asset, "id"))) assets.push_back(std::move(asset));
  }
  root["assets"] = std::move(assets);
  result.json = root.dump();
  return result;
}

picture::Shot shot_of(const Animation& animation) {
  constexpr double most_frames = 1e6;
  return {.runtime = picture::Runtime::lottie,
          .subject = animation.name.empty() ? "animation" : animation.name,
          .title = animation.name.empty() ? "the animation" : "the animation " + text::quoted(animation.name),
          .fps = animation.fps,
          .length = static_cast<std::size_t>(
              std::clamp(std::ceil(animation.end_frame - animation.first_frame), 1.0, most_frames))};
}

picture::Screenplay screenplay_of(const Document& document) {
  constexpr double fastest_rate = 60;
  constexpr std::size_t still_count = 8;
  picture::Screenplay screenplay;
  for (const Animation& animation : document.animations) {
    if (!can_be_played(animation)) {
      screenplay.left_out = fmt::format("no player can draw the animation {}", text::quoted(animation.name));
      continue;
    }
    Playable file = playable(document, animation);
    screenplay.lacks_media |= file.lacks_media;
    if (!expressions_in(*animation.json).empty()) screenplay.not_rendered = "its expressions";
    picture::Shot play = shot_of(animation);
    play.own_file = std::make_shared<const std::string>(std::move(file.json));
    picture::Shot& stills = screenplay.stills.emplace_back(play);
    for (std::size_t still = 0; still < still_count; ++still) {
      const std::size_t frame = (play.length - 1) * still / (still_count - 1);
      stills.poses.push_back(static_cast<double>(frame) / play.fps);
    }
    const double seconds = static_cast<double>(play.length) / play.fps;
    play.fps = std::min(play.fps, fastest_rate);
    play.length =
        static_cast<std::size_t>(std::max(1.0, std::round(std::min(seconds, picture::longest_play) * play.fps)));
    play.is_cut_short = seconds > picture::longest_play;
    screenplay.plays.insert(
        &animation == &document.default_animation() ? screenplay.plays.begin() : screenplay.plays.end(),
        std::move(play));
  }
  return screenplay;
}

}  // namespace animaudit::lottie
