#include "oracles/formats/lottie/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

class Resolver {
 public:
  Resolver(Animation& animation, const io::Limits& limits) : animation_(animation), limits_(limits) {
    for (std::size_t at = 1; at < lists_.size(); ++at) compositions_[animation.compositions[at].id] = at;
    for (Image& image : animation.images) images_[image.id] = &image;
  }

  void run() {
    link(0, 0);
    show(0);
  }

 private:
  enum class State : std::uint8_t { unseen, open, done };

  void report(const Json& layer, std::string_view fault, bool is_fatal) {
    animation_.broken_references.push_back({.subject = word(layer, "nm"),
                                            .message = fmt::format("{} {}", title_of_layer(layer), fault),
                                            .kind = is_fatal ? faults::fatal : ""});
  }

  void check_depth(std::size_t depth) const {
    if (depth > limits_.depth)
      throw io::ReadError(io::Fault::limit, fmt::format("nests precompositions more than {} deep", limits_.depth));
  }

  void check_neighbours(const Json& layers) {
    std::map<double, const Json*> by_index;
    for (const Json& layer : layers)
      if (layer.contains("ind")) by_index.emplace(number(layer, "ind"), &layer);
    const auto named_by = [&](const Json& layer, const char* key) {
      const auto found = field(layer, key).is_null() ? by_index.end() : by_index.find(number(layer, key));
      return found != by_index.end() ? found->second : nullptr;
    };
    // Says of each circle that this key leads round.
    const auto check_circles = [&](const char* key, std::string_view fault) {
      std::map<const Json*, const Json*> reached_from;
      for (const Json& layer : layers) {
        const Json* at = &layer;
        while (at != nullptr && reached_from.emplace(at, &layer).second) at = named_by(*at, key);
        if (at != nullptr && reached_from[at] == &layer) report(*at, fault, true);
      }
    };
    check_circles("parent", "is among its own parents");
    check_circles("tp", "is among its own mattes");
    for (const Json& layer : layers) {
      // Some exporters write 0 or -1 for no parent.
      if (number(layer, "parent") > 0 && named_by(layer, "parent") == nullptr)
        report(layer, fmt::format("has the parent {}, which is not there", word(layer, "parent")), false);
      if (number(layer, "tt") > 0 && (layer.contains("tp") ? named_by(layer, "tp") == nullptr : &layer == &layers[0]))
        report(layer, "has a matte, and the layer for it is not there", false);
    }
  }

  /// Players build hidden layers too. The link that would close a circle is left out, so that a walk ends.
  void link(std::size_t composition, std::size_t depth) {
    check_depth(depth);
    states_[composition] = State::open;
    const Json& layers = *lists_[composition];
    check_neighbours(layers);
    for (std::size_t at = 0; at < layers.size(); ++at) {
      const std::string id = word(layers[at], "refId");
      if (type_of(layers[at]) == image_layer && !images_.contains(id))
        report(layers[at], fmt::format("shows the image {}, which is not among the assets", text::quoted(id)), false);
      if (type_of(layers[at]) != precomposition_layer) continue;
      const auto inner = compositions_.find(id);
      if (inner == compositions_.end() || states_[inner->second] == State::open) {
        report(layers[at],
               fmt::format("shows the precomposition {}, which {}", text::quoted(id),
                           inner == compositions_.end() ? "is not among the assets" : "it lies in itself"),
               true);
        continue;
      }
      animation_.compositions[composition].layers[at].composition = inner->second;
      if (states_[inner->second] == State::unseen) link(inner->second, depth + 1);
      heights_[composition] = std::max(heights_[composition], heights_[inner->second] + 1);
    }
    // A composition that was linked earlier can make a chain longer than this walk was.
    check_depth(heights_[composition]);
    states_[composition] = State::done;
  }

  void show(std::size_t composition) {
    if (std::exchange(animation_.compositions[composition].is_shown, true)) return;
    const Json& layers = *lists_[composition];
    for (std::size_t at = 0; at < layers.size(); ++at) {
      const Json& layer = layers[at];
      if (flag(layer, "hd")) continue;
      if (const auto inner = animation_.compositions[composition].layers[at].composition) show(*inner);
      if (const auto image = images_.find(word(layer, "refId"));
          type_of(layer) == image_layer && image != images_.end())
        image->second->is_drawn = true;
      for (const Json& key : keyframes_of(field(field(layer, "t"), "d")))
        for (Font& font : animation_.fonts) font.is_drawn |= font.name == word(field(key, "s"), "f");
    }
  }

  Animation& animation_;
  const io::Limits& limits_;
  std::vector<const Json*> lists_ = animation_.layer_lists();
  std::vector<State> states_ = std::vector<State>(lists_.size());
  std::vector<std::size_t> heights_ = std::vector<std::size_t>(lists_.size());
  std::map<std::string, std::size_t> compositions_;
  std::map<std::string, Image*> images_;
};

}  // namespace

void resolve_references(Animation& animation, const io::Limits& limits) { Resolver(animation, limits).run(); }

}  // namespace animaudit::lottie
