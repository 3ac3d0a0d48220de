#include "oracles/formats/lottie/features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

bool is_ever_set(const Json& property) {
  const std::vector<double> values = all_values(property);
  return std::any_of(values.begin(), values.end(), [](double value) { return value != 0; });
}

/// Most expressions only link a value to a control, and the exporter has written the result beside them.
bool changes_with_time(const std::string& expression, const Json& property, double end_frame) {
  const auto has = [&](std::string_view name) { return expression.find(name) != std::string::npos; };
  const Json& keys = keyframes_of(property);
  if (has("wiggle") || has("random") || has("loopIn")) return true;
  // These go on from the keyframes, so they need some, and time after them.
  if (has("loopOut")) return keys.size() > 1 && number(keys.back(), "t") < end_frame - 1;
  if (has("numKeys") || has("nearestKey")) return keys.size() > 1;
  return has("time");
}

std::size_t count_outlines(const Json& shape) {
  static const std::vector<std::string> outlines{"sh", "rc", "el", "sr"};
  if (flag(shape, "hd")) return 0;
  auto count = static_cast<std::size_t>(std::count(outlines.begin(), outlines.end(), word(shape, "ty")));
  for (const Json& item : items(shape, "it")) count += count_outlines(item);
  return count;
}

/// Illustrator clips its art to its artboard with two such rectangles, wound against each other, which fill nothing.
std::size_t count_artboards(const Json& shape, double least_side) {
  const Json& corners = items(field(field(shape, "ks"), "k"), "v");
  const std::vector<double> xy = numbers_in(corners);
  constexpr std::size_t numbers_of_a_rectangle = 8;
  std::size_t count =
      xy.size() == numbers_of_a_rectangle && std::hypot(xy[0] - xy[4], xy[1] - xy[5]) >= least_side ? 1 : 0;
  for (const Json& item : items(shape, "it")) count += count_artboards(item, least_side);
  return count;
}

class FeatureFinder {
 public:
  explicit FeatureFinder(const Animation& animation) : animation_(animation) {}

  std::vector<Feature> run(Packing packing) && {
    read_packing(packing);
    if (const auto exporter = Version::parse(animation_.exporter); exporter && *exporter >= Version{{5, 5, 0}})
      note("new exporter", "an export of Bodymovin 5.5 or later");
    const std::vector<const Json*> lists = animation_.layer_lists();
    for (std::size_t at = 0; at < lists.size(); ++at) {
      is_in_precomposition_ = at > 0;
      if (animation_.compositions[at].is_shown) read_layers(*lists[at]);
    }
    return std::move(found_);
  }

 private:
  void note(std::string_view row, std::string what) { found_.push_back({row, std::move(what), layer_}); }

  void read_packing(Packing packing) {
    if (packing == Packing::gzip) note("gzip", "gzip");
    if (packing == Packing::zip) note("zip", "a zip");
    if (packing == Packing::dot_lottie) note("dotLottie", "dotLottie");
    for (const Image& image : animation_.images) {
      const std::string ending = path::extension(image.file);
      if (!image.is_drawn || image.is_external()) continue;
      if (image.file.empty()) note("embedded image", "an embedded image");
      if (ending == ".webp") note("packed WebP", "a WebP image in a zip");
      if (ending == ".jpg" || ending == ".jpeg") note("packed JPEG", "a JPEG image in a zip");
    }
    for (const Font& font : animation_.fonts)
      if (font.is_drawn && font.is_packed && !animation_.has_glyphs) note("packed font", "a font in a zip");
  }

  void read_expressions(const Json& json, double end_frame) {
    if (!json.is_structured() || flag(json, "hd")) return;
    if (!json.contains("k")) {
      for (const Json& item : json) read_expressions(item, end_frame);
    } else if (changes_with_time(word(json, "x"), json, end_frame)) {
      note("expression", "an expression that changes with time");
    }
  }

  void read_transform(const Json& transform) {
    if (is_ever_set(field(transform, "sk"))) note("skew", "a skew");
    if (is_ever_set(field(transform, "rx")) || is_ever_set(field(transform, "ry")))
      note("3D rotation", "a 3D rotation");
  }

  void read_shapes(const Json& shapes) {
    constexpr double subtract = 3;
    constexpr double intersect = 4;
    struct Modifier {
      const char* row;
      const char* what;
      const char* amount;  ///< the property that says how much it does
    };
    static const std::map<std::string, Modifier> modifiers{{"zz", {"zig zag", "a zig zag", "s"}},
                                                           {"pb", {"pucker", "a pucker or bloat", "a"}},
                                                           {"tw", {"twist", "a twist", "a"}},
                                                           {"op", {"offset path", "an offset path", "a"}}};
    std::size_t outlines = 0;
    std::size_t artboards = 0;
    for (const Json& shape : shapes) {
      const std::string type = word(shape, "ty");
      if (flag(shape, "hd")) {
        note("hidden shape", "that a shape is hidden");
        continue;
      }
      outlines += count_outlines(shape);
      artboards += count_artboards(shape, std::min(animation_.width, animation_.height));
      // Left as they are, outlines that would be joined or excluded mostly fill the same.
      if (type == "mm" && outlines > 1 &&
          (number(shape, "mm") == subtract || (number(shape, "mm") == intersect && artboards < 2)))
        note("merge paths", merge_paths);
      if (type == "mm") outlines = std::min<std::size_t>(outlines, 1);
      if (type == "tr") read_transform(shape);
      if (type == "rp") note("repeater", "a repeater");
      if (type == "rd" && is_ever_set(field(shape, "r"))) note("rounded corners", "rounded corners");
      if (const auto modifier = modifiers.find(type);
          modifier != modifiers.end() && is_ever_set(field(shape, modifier->second.amount)))
        note(modifier->second.row, modifier->second.what);
      read_shapes(items(shape, "it"));
    }
  }

  void read_effects(const Json& layer) {
    constexpr int first_drawing_effect = 20;  // those below it are controls
    constexpr int last_colour_effect = 23;    // tint, fill, stroke and tritone
    constexpr int drop_shadow = 25;
    constexpr int blur = 29;
    for (const Json& effect : items(layer, "ef")) {
      const int type = type_of(effect);
      if (type < first_drawing_effect || number(effect, "en", 1) == 0) continue;
      if (type == drop_shadow || type == blur) {
        note(type == blur ? "blur" : "drop shadow", "a blur or a drop shadow");
      } else {
        note(type <= last_colour_effect ? "colour effect" : "effect", "the effect " + text::quoted(word(effect, "nm")));
      }
    }
  }

  void read_masks(const Json& layer) {
    for (const Json& mask : items(layer, "masksProperties")) {
      const std::string mode = word(mask, "mode");
      if (mode == "i" || flag(mask, "inv")) note("inverted mask", "an inverted or intersecting mask");
      if (mode == "n") note("mask off", "that a mask is off");
      // The first mask has nothing to be mixed with.
      if ((mode == "l" || mode == "d" || mode == "f") && &mask != &items(layer, "masksProperties")[0])
        note("mixing mask", "the mode of a lighten, darken or difference mask");
    }
  }

  void read_blend_mode(double mode) {
    constexpr double multiply = 1;
    constexpr double lighten = 5;
    constexpr double add = 16;
    if (mode == multiply) {
      note("multiply", "the blend mode multiply");
    } else if ((mode > multiply && mode <= lighten) || mode == add) {
      note("blend mode", "a blend mode");
    } else if (mode > 0) {
      note("rare blend mode", "a blend mode other than multiply, screen, overlay, darken, lighten and add");
    }
  }

  void read_layers(const Json& layers) {
    constexpr double luma = 3;
    for (std::size_t at = 0; at < layers.size(); ++at) {
      const Json& layer = layers[at];
      layer_ = title_of_layer(layer);
      if (flag(layer, "hd")) continue;
      const double end_frame =
          std::min(number(layer, "op", INFINITY), is_in_precomposition_ ? INFINITY : animation_.end_frame);
      for (const char* part : {"ks", "shapes", "masksProperties", "tm", "t"})
        read_expressions(field(layer, part), end_frame);
      read_transform(field(layer, "ks"));
      if (flag(layer, "ao") && !keyframes_of(field(field(layer, "ks"), "p")).empty())
        note("auto-orient", "that a layer turns along its path");
      if (type_of(layer) == null_layer) continue;
      if (type_of(layer) == camera_layer) note("camera", "a camera");
      if (type_of(layer) == text_layer) note("text", "text");
      if (number(layer, "tt") >= luma) note("luma matte", "a luma matte");
      if (number(layer, "tt") > 0 && layer.contains("tp") &&
          (at == 0 || number(layers[at - 1], "ind") != number(layer, "tp")))
        note("distant matte", "a matte that is not the layer directly above");
      read_blend_mode(number(layer, "bm"));
      read_effects(layer);
      read_masks(layer);
      read_shapes(items(layer, "shapes"));
    }
  }

  const Animation& animation_;
  std::string layer_;
  bool is_in_precomposition_ = false;
  std::vector<Feature> found_;
};

}  // namespace

std::vector<Feature> features_of(const Animation& animation, Packing packing) {
  return FeatureFinder(animation).run(packing);
}

}  // namespace animaudit::lottie
