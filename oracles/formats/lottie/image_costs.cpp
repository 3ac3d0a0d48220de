#include "oracles/formats/lottie/image_costs.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::lottie {
namespace {

/// The largest factor that the layer's own scale ever has.
double largest_scale(const Json& layer) {
  constexpr double percent = 100;
  const Json& scale = field(field(layer, "ks"), "s");
  const Json& keys = keyframes_of(scale);
  double most = 0;
  const auto take = [&](const Json& value) {
    const std::vector<double> factors = numbers_in(value);
    for (std::size_t axis = 0; axis < std::min<std::size_t>(factors.size(), 2); ++axis)
      most = std::max(most, std::abs(factors[axis]) / percent);
  };
  if (keys.empty()) take(field(scale, "k"));
  for (const Json& key : keys)
    for (const char* side : {"s", "e"}) take(field(key, side));
  return scale.is_null() ? 1 : most;
}

class ScaleFinder {
 public:
  explicit ScaleFinder(const Animation& animation) {
    const std::vector<const Json*> lists = animation.layer_lists();
    for (std::size_t at = 0; at < lists.size(); ++at) {
      std::map<std::string, const Json*> by_index;
      for (const Json& layer : *lists[at]) by_index.emplace(word(layer, "ind"), &layer);
      for (const Json& layer : *lists[at]) {
        if (!layer.contains("refId")) continue;
        double scale = 1;
        const Json* above = &layer;
        for (std::size_t steps = 0; above != nullptr && steps < longest_chain; ++steps) {
          scale *= largest_scale(*above);
          const auto parent = above->contains("parent") ? by_index.find(word(*above, "parent")) : by_index.end();
          above = parent != by_index.end() ? parent->second : nullptr;
        }
        users_.emplace(word(layer, "refId"), std::pair(animation.compositions[at].id, scale));
      }
    }
  }

  /// Of an image or a precomposition.
  double scale_of(const std::string& id, std::size_t depth = 0) {
    const auto [known, is_new] = scales_.try_emplace(id, 0);
    for (auto [at, end] = users_.equal_range(id); is_new && depth < longest_chain && at != end; ++at) {
      const auto& [composition, scale] = at->second;
      known->second = std::max(known->second, scale * (composition.empty() ? 1 : scale_of(composition, depth + 1)));
    }
    return known->second;
  }

 private:
  static constexpr std::size_t longest_chain = 100;

  std::multimap<std::string, std::pair<std::string, double>> users_;  ///< by asset: a composition, and the scale in it
  std::map<std::string, double> scales_;
};

}  // namespace

std::vector<ImageCost> image_costs(const Animation& animation) {
  std::vector<ImageCost> costs;
  if (animation.images.empty()) return costs;
  ScaleFinder scales(animation);
  for (const Image& image : animation.images) {
    // A player fits the pixels to the size that the file declares.
    const double width = image.pixels ? image.pixels->width : image.width;
    const double height = image.pixels ? image.pixels->height : image.height;
    costs.push_back({image.id, width, height, width > 0 ? scales.scale_of(image.id) * image.width / width : 0});
  }
  return costs;
}

}  // namespace animaudit::lottie
