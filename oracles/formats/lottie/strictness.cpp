#include "oracles/formats/lottie/strictness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

constexpr std::string_view strict_parser = "strict parser";

/// The animated properties that lottie-android reads of each type of shape.
std::string_view properties_of(const std::string& type) {
  static const std::map<std::string, std::string_view> properties{{"tr", "a p s r rz o so eo sk sa"},
                                                                  {"st", "c w o"},
                                                                  {"fl", "c o"},
                                                                  {"gf", "o s e"},
                                                                  {"gs", "o s e w"},
                                                                  {"sh", "ks"},
                                                                  {"el", "p s"},
                                                                  {"rc", "p s r"},
                                                                  {"tm", "s e o"},
                                                                  {"sr", "pt p r or os ir is"},
                                                                  {"rp", "c o"},
                                                                  {"rd", "r"}};
  const auto found = properties.find(type);
  return found != properties.end() ? found->second : "";
}

bool is_null_at(const Json& object, std::string_view key) {
  return object.contains(key) && field(object, key).is_null();
}

/// Only the first two numbers of a point are read.
bool lacks_a_number(const Json& value) {
  return value.is_null() ||
         (value.is_array() && (value.empty() || value[0].is_null() || (value.size() > 1 && value[1].is_null())));
}

bool begins_with_three_numbers(std::string_view version) {
  const std::vector<std::string_view> parts = text::split(version, '.');
  return parts.size() >= 3 && std::all_of(parts.begin(), parts.begin() + 3, [](std::string_view part) {
           return !part.empty() && std::all_of(part.begin(), part.end(), text::is_digit);
         });
}

class StrictReader {
 public:
  std::vector<Feature> run(const Animation& animation) && {
    const Json& root = *animation.json;
    if (root.contains("v") && !begins_with_three_numbers(animation.exporter))
      fail(fmt::format("the version {}, which is not three whole numbers", text::quoted(animation.exporter)));
    for (const Json& asset : items(root, "assets")) {
      need_whole(asset, {"w", "h"}, "an asset");
      refuse_null(asset, {"id", "u", "p", "layers"}, "an asset");
    }
    need_whole(root, {"w", "h"}, "the file", "fractional size");
    refuse_null(root, {"assets", "markers", "chars", "fonts"}, "the file");
    for (const Json& marker : items(root, "markers")) refuse_null(marker, {"cm", "tm", "dr"}, "a marker");
    for (const Json* layers : animation.layer_lists())
      for (const Json& layer : *layers) read_layer(layer);
    return std::move(failures_);
  }

 private:
  void fail(std::string what, std::string_view row = strict_parser) {
    failures_.push_back({row, std::move(what), layer_});
  }

  void refuse_null(const Json& object, std::initializer_list<const char*> keys, std::string_view owner) {
    for (const char* key : keys)
      if (is_null_at(object, key)) fail(fmt::format("null as the `{}` of {}", key, owner));
  }

  void need_whole(const Json& object, std::initializer_list<const char*> keys, std::string_view owner,
                  std::string_view row = strict_parser) {
    for (const char* key : keys)
      if (const double value = number(object, key, NAN); object.contains(key) && value != std::floor(value))
        fail(fmt::format("something other than a whole number as the `{}` of {}", key, owner), row);
  }

  void need_boolean(const Json& object, const char* key, std::string_view owner,
                    std::string_view row = "not a boolean") {
    if (object.contains(key) && !field(object, key).is_boolean())
      fail(fmt::format("something other than true or false as the `{}` of {}", key, owner), row);
  }

  void need_choice(const Json& shape, const char* key, double last, std::string_view what) {
    if (shape.contains(key) && (number(shape, key) < 1 || number(shape, key) > last))
      fail(fmt::format("{} of an unknown type", what));
  }

  void read_path(const Json& path) {
    need_boolean(path, "c", "a path");
    for (const char* key : {"v", "i", "o"}) {
      const Json& points = items(path, key);
      if (!field(path, key).is_array()) return fail("a path without its vertices or tangents");
      // An open path does not leave its last vertex.
      const std::size_t spare = key[0] == 'o' && !flag(path, "c") ? 1 : 0;
      if (const std::size_t vertices = items(path, "v").size(); vertices > 1 && points.size() + spare < vertices)
        return fail("a path with fewer tangents than vertices");
      if (std::any_of(points.begin(), points.end(), lacks_a_number)) return fail("null in place of a point of a path");
    }
  }

  void read_value(const Json& value, bool is_path) {
    if (lacks_a_number(value)) return fail("null or nothing in place of a value");
    if (is_path) read_path(value.is_array() ? value[0] : value);
  }

  void read_keyframe(const Json& key, bool is_path) {
    refuse_null(key, {"t", "i", "o", "to", "ti", "h"}, "a keyframe");
    for (const char* side : {"s", "e"})
      if (key.contains(side)) read_value(key[side], is_path);
    for (const char* side : {"i", "o"})
      for (const char* axis : {"x", "y"})
        if (const Json& handle = field(key, side); handle.contains(axis) && lacks_a_number(handle[axis]))
          fail("null in the easing of a keyframe");
  }

  void read_property(const Json& owner, std::string_view name) {
    const Json& property = field(owner, name);
    if (is_null_at(owner, name)) fail("null in place of a property");
    if (name == "p" && !property.contains("k"))
      for (const char* axis : {"x", "y"})
        if (field(property, axis).is_object()) read_property(property, axis);
    if (!property.contains("k")) return;
    const bool is_path = name == "ks" || (name == "pt" && owner.contains("mode"));
    const bool is_rotation = name == "r" || name == "rz";
    const Json& keys = keyframes_of(property);
    if (keys.empty()) read_value(property["k"], is_path);
    for (std::size_t at = 0; at < keys.size(); ++at) {
      read_keyframe(keys[at], is_path);
      // The last may hold only a time, and the parser mends the first of a rotation.
      if (!keys[at].contains("s") && (at == 0 ? !is_rotation : at + 1 < keys.size()))
        fail("a keyframe without a value");
    }
  }

  void read_properties(const Json& owner, const std::string& type) {
    for (const std::string_view name : text::split(properties_of(type), ' '))
      if (!name.empty()) read_property(owner, name);
  }

  void read_gradient(const Json& gradient) {
    constexpr std::size_t numbers_a_stop = 4;
    const Json& keys = keyframes_of(field(gradient, "k"));
    for (const Json& key : keys) {
      const std::size_t count = items(key, "s").size();
      if (count > numbers_a_stop && static_cast<double>(count) < numbers_a_stop * number(gradient, "p")) {
        fail("a gradient keyframe with fewer stops than the gradient has");
      } else if (count > 0 && count != items(keys[0], "s").size()) {
        fail("gradient keyframes with different numbers of stops", "uneven gradient");
      }
    }
  }

  /// The parser reads a shape in one pass, and skips each key that it meets before it knows the type.
  void read_order(const Json& shape, const std::string& type) {
    const std::vector<std::string_view> needed = text::split(properties_of(type), ' ');
    for (auto key = shape.begin(); key.key() != "ty"; ++key) {
      if (key.key() != "it" && std::find(needed.begin(), needed.end(), key.key()) == needed.end()) continue;
      const bool has_default = type == "gr" || type == "fl" || type == "tr";
      fail("what a shape has before its `ty`, as after its keys were sorted",
           has_default ? "keys before the type" : strict_parser);
      return;
    }
  }

  void read_shapes(const Json& shapes) {
    for (const Json& shape : shapes) {
      const std::string type = word(shape, "ty");
      if (type != "gr" && properties_of(type).empty()) continue;
      read_order(shape, type);
      read_properties(shape, type);
      if (type != "tr") {
        refuse_null(shape, {"nm"}, "a shape");
        need_boolean(shape, "hd", "a shape");
      }
      if (type == "tm") need_choice(shape, "m", 2, "a trim path");
      if (type == "sr") need_choice(shape, "sy", 2, "a star");
      if (type == "st" || type == "gs") {
        if (!shape.contains("lc") || !shape.contains("lj")) fail("a stroke without its cap or its join", "default cap");
        need_choice(shape, "lc", 3, "a line cap");
        need_choice(shape, "lj", 3, "a line join");
      }
      read_gradient(field(shape, "g"));
      read_shapes(items(shape, "it"));
    }
  }

  void read_layer(const Json& layer) {
    layer_ = title_of_layer(layer);
    if (!layer.contains("ty")) fail("a layer without a type");
    refuse_null(layer, {"nm", "refId", "ks", "shapes", "masksProperties", "ef", "sr", "st", "w", "h", "ip", "op", "cl"},
                "a layer");
    need_whole(layer, {"ty", "ind", "parent", "sw", "sh", "tt", "ao", "bm"}, "a layer");
    need_whole(layer, {"w", "h"}, "a layer", "fractional layer size");
    need_boolean(layer, "hd", "a layer");
    for (const Json& key : items(field(field(layer, "t"), "d"), "k")) {
      need_whole(field(key, "s"), {"tr", "j"}, "a text");
      need_boolean(field(key, "s"), "of", "a text", strict_parser);
    }
    const std::string colour = word(layer, "sc");
    if (colour.starts_with('#') && colour.size() != std::size("rrggbb") && colour.size() != std::size("aarrggbb"))
      fail(fmt::format("the colour {}, which has neither 6 nor 8 digits", text::quoted(colour)));
    read_properties(field(layer, "ks"), "tr");
    read_property(layer, "tm");
    for (const Json& mask : items(layer, "masksProperties")) {
      need_boolean(mask, "inv", "a mask");
      for (const char* name : {"pt", "o"}) read_property(mask, name);
    }
    read_shapes(items(layer, "shapes"));
  }

  std::string layer_;
  std::vector<Feature> failures_;
};

}  // namespace

std::vector<Feature> parser_failures(const Animation& animation) { return StrictReader().run(animation); }

}  // namespace animaudit::lottie
