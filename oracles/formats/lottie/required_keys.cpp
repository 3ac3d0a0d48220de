#include "oracles/formats/lottie/required_keys.hpp"

#include <fmt/core.h>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

class KeyFinder {
 public:
  std::vector<Feature> run(const Animation& animation) && {
    need(*animation.json, "v ip", "a file");
    for (const Json* layers : animation.layer_lists())
      for (const Json& layer : *layers) read_layer(layer);
    return std::move(missing_);
  }

 private:
  void need(const Json& object, std::string_view keys, std::string_view owner) {
    for (const std::string_view key : text::split(keys, ' '))
      if (field(object, key).is_null())
        missing_.push_back({"required key", fmt::format("{} without `{}`", owner, key), layer_});
  }

  void read_shapes(const Json& shapes) {
    static const std::map<std::string, std::string_view> keys{{"gr", "it"},
                                                              {"fl", "o c"},
                                                              {"st", "o c w"},
                                                              {"sh", "ks"},
                                                              {"el", "p s"},
                                                              {"rc", "p s r"},
                                                              {"tm", "s e o"},
                                                              {"rd", "r"},
                                                              {"gf", "o s e t g"},
                                                              {"gs", "o s e t w g"},
                                                              {"mm", "mm"},
                                                              {"rp", "tr"},
                                                              {"sr", "p or os r pt sy"}};
    for (const Json& shape : shapes) {
      if (const auto found = keys.find(word(shape, "ty")); found != keys.end()) need(shape, found->second, "a shape");
      read_shapes(items(shape, "it"));
    }
  }

  void read_layer(const Json& layer) {
    static const std::map<int, std::string_view> keys{{precomposition_layer, "refId w h"},
                                                      {solid_layer, "sc sw sh"},
                                                      {image_layer, "refId"},
                                                      {shape_layer, "shapes"},
                                                      {text_layer, "t"}};
    layer_ = title_of_layer(layer);
    // A layer with no type is dropped.
    if (!layer.contains("ty")) return;
    need(layer, "ip op st", "a layer");
    if (const auto found = keys.find(type_of(layer)); found != keys.end()) need(layer, found->second, "a layer");
    for (const Json& mask : items(layer, "masksProperties")) need(mask, "pt", "a mask");
    read_shapes(items(layer, "shapes"));
  }

  std::string layer_;
  std::vector<Feature> missing_;
};

}  // namespace

std::vector<Feature> missing_keys(const Animation& animation) { return KeyFinder().run(animation); }

}  // namespace animaudit::lottie
