// What the page needs to play a Lottie file.

#include <cmath>

#include "oracles/formats/lottie/export.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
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
                   {"lacksMedia", file.lacks_media},
                   {"markers", {{"name", "markers"}, {"runs", std::move(runs)}}}});
  }
  return all;
}

}  // namespace

void add_lottie(const PlaybackInput& input, Json& out) {
  const auto* document = find_view<lottie::Document>(input.views);
  Json animations = document != nullptr ? animations_of(*document) : Json::array();
  if (animations.empty()) return;
  out["lottie"] = std::move(animations);
  if (const auto* old = find_view<lottie::Document>(input.old_views)) out["oldLottie"] = animations_of(*old);
}

}  // namespace animaudit::reports
