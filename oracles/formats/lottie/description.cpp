#include "oracles/formats/lottie/description.hpp"

#include <fmt/core.h>

#include <array>

#include "oracles/formats/lottie/names.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::lottie {
namespace {

constexpr std::size_t most_key_paths = 5000;
constexpr std::array packing_names{"json", "gzip", "zip", "dotLottie"};

const char* whereabouts(const Image& image) {
  return image.is_external() ? "external" : image.file.empty() ? "embedded" : "packed";
}

Json json_of(const Animation& animation) {
  Json json{{"exporter", animation.exporter},
            {"width", animation.width},
            {"height", animation.height},
            {"fps", animation.fps},
            {"first_frame", animation.first_frame},
            {"frames", animation.end_frame - animation.first_frame},
            {"has_glyphs", animation.has_glyphs},
            {"markers", Json::array()},
            {"images", Json::array()},
            {"fonts", Json::array()}};
  for (const Marker& marker : animation.markers)
    json["markers"].push_back({{"name", marker.name}, {"frame", marker.frame}, {"frames", marker.length}});
  for (const Image& image : animation.images)
    json["images"].push_back({{"id", image.id},
                              {"file", image.file},
                              {"location", whereabouts(image)},
                              {"width", image.width},
                              {"height", image.height}});
  for (const Font& font : animation.fonts)
    json["fonts"].push_back(
        {{"name", font.name}, {"family", font.family}, {"style", font.style}, {"packed", font.is_packed}});
  json["key_paths"] = key_paths(animation, most_key_paths);
  return json;
}

}  // namespace

void describe(const Document& document, Json& out) {
  out["packing"] = packing_names.at(static_cast<std::size_t>(document.packing));
  if (document.animations.empty()) return;
  out.update(json_of(document.default_animation()));
  for (const Animation& animation : document.animations)
    if (!animation.name.empty()) out["animations"][animation.name] = json_of(animation);
}

std::string outline(const Document& document) {
  std::string out;
  const auto add = [&](const std::string& line) { out += unicode::printable_line(line) + '\n'; };
  for (const Animation& animation : document.animations) {
    if (!animation.name.empty()) add("animation " + text::quoted(animation.name));
    const double frames = animation.end_frame - animation.first_frame;
    add(fmt::format("{:g} x {:g}, {:g} frames at {:g} fps ({} s), {}, exported by version {}", animation.width,
                    animation.height, frames, animation.fps, text::figure(frames / animation.fps),
                    text::count_of(animation.keyframes, "keyframe"), animation.exporter));
    for (const Marker& marker : animation.markers)
      add(fmt::format("marker {}: frames {:g} to {:g}", text::quoted(marker.name), marker.frame,
                      marker.frame + marker.length));
    for (const Image& image : animation.images)
      add(fmt::format("image {}: {:g} x {:g}, {} {}", text::quoted(image.id), image.width, image.height,
                      whereabouts(image), image.file));
    for (const Font& font : animation.fonts)
      add(fmt::format("font {}: family {}, {}", text::quoted(font.name), text::quoted(font.family),
                      font.is_packed         ? "packed"
                      : animation.has_glyphs ? "as glyphs"
                                             : "external"));
    add("key paths:");
    for (const KeyPath& path : key_paths(animation, most_key_paths))
      add(std::string(2 * path.size(), ' ') + text::quoted(path.back()));
  }
  return out;
}

}  // namespace animaudit::lottie
