// What the page needs to play a Lottie file.

#include <cmath>

#include "oracles/formats/lottie/export.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "reports/playback/playback.hpp"

namespace animaudit::reports {
namespace {

Json animations_of(const lottie::Document& document) {
  Json all = Json::array();
  for (const lottie::Animation& animation : document.animations) {
    if (!can_be_played(animation)) continue;
    Json runs = Json::array();
    for (const lottie::Marker& marker : animation.markers) {
      const double first = marker.frame - animation.first_frame;
      runs.push_back({first, first + marker.length, marker.name});
    }
    const lottie::Playable file = playable(document, animation);
    all.push_back({{"json", io::base64(file.json)},
                   {"name", animation.name},
                   {"fps", animation.fps},
                   {"frames", std::ceil(animation.end_frame - animation.first_frame)},
                   {"inPoint", animation.first_frame},
                   {"lacksMedia", file.lacks_media},
                   {"markers", {{"name", "markers"}, {"runs", std::move(runs)}}}});
  }
  return all;
}

}  // namespace

void add_lottie(const PlaybackInput& input, Json& out) {
  const auto* document = find_view<lottie::Document>(input.views);
  if (document == nullptr) return;
  Json animations = animations_of(*document);
  if (animations.empty()) {
    out["whyNot"] = "A player would crash or hang on one of its references.";
    return;
  }
  for (const lottie::Animation& animation : document->animations) {
    for (const lottie::Marker& marker : animation.markers)
      out["names"].push_back("the marker " + text::quoted(marker.name));
    for (const lottie::Composition& own :
         std::span(animation.compositions).first(animation.compositions.empty() ? 0 : 1))
      for (const lottie::Element& layer : own.layers) out["names"].push_back("the layer " + text::quoted(layer.name));
  }
  out["lottie"] = std::move(animations);
  if (const auto* old = find_view<lottie::Document>(input.old_views)) out["oldLottie"] = animations_of(*old);
}

}  // namespace animaudit::reports
