// What the page needs to show a file of Unity or Godot: its state machines, and the clips that move no skeleton.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/json.hpp"
#include "oracles/model/engine/asset.hpp"
#include "reports/playback/playback.hpp"

namespace animaudit::reports {
namespace {

Json graph_to_json(const engine::StateGraph& graph) {
  Json states = Json::array();
  for (const engine::StateGraph::State& state : graph.states)
    states.push_back({{"name", state.place.name}, {"next", state.next}, {"isFinal", state.is_final}});
  Json conditions = Json::array();
  for (const auto& [from, to, parameter] : graph.conditions)
    conditions.push_back(Json::array({from.value_or(graph.states.size()), to, parameter}));
  return {{"name", graph.name},
          {"states", std::move(states)},
          {"fromAnywhere", graph.from_anywhere},
          {"conditions", std::move(conditions)}};
}

Json curves_to_json(const engine::Clip& clip, std::size_t most_floats) {
  constexpr std::size_t most_curves = 16;
  constexpr std::array axes{"x", "y", "z", "w"};
  constexpr double usual_rate = 30;
  constexpr double longest = 1e6;
  const double rate = clip.rate > 0 && clip.rate < longest ? clip.rate : usual_rate;
  const auto count = 1 + static_cast<std::size_t>(std::round(std::fmin(std::fmax(clip.length * rate, 0), longest)));
  const std::vector<std::size_t> frames =
      frames_to_show(count, std::max<std::size_t>(most_floats / most_curves / axes.size(), 1), {});
  Json plots = Json::array();
  for (const engine::Curve& curve : std::span(clip.curves).first(std::min(clip.curves.size(), most_curves))) {
    Json series = Json::array();
    for (std::size_t axis = 0; axis < std::min(curve.width, axes.size()); ++axis)
      series.push_back({{"name", curve.width == 1 ? "value" : axes.at(axis)},
                        {"values", packed_over(frames, [&](std::size_t frame) {
                           const engine::Sample sample = curve.at(static_cast<double>(frame) / rate);
                           return std::isnan(sample[0]) ? sample[0] : sample.at(axis);
                         })}});
    plots.push_back({{"title", curve.target}, {"unit", ""}, {"findings", Json::array()}, {"series", series}});
  }
  return {{"name", clip.name.empty() ? clip.part : clip.name},
          {"fps", rate},
          {"count", count},
          {"frames", packed_over(frames, std::identity{})},
          {"lanes", Json::array()},
          {"remark", clip.curves.empty() ? "It has no curve of numbers, and its other keys are not drawn."
                                         : fmt::format("It is not posed, and is shown as {} of its {} curves.",
                                                       plots.size(), clip.curves.size())},
          {"plots", plots}};
}

}  // namespace

void add_engine(const PlaybackInput& input, Json& out) {
  const auto* contents = find_view<engine::Contents>(input.views);
  if (contents == nullptr) return;
  for (const engine::StateGraph& graph : contents->graphs) out["graphs"].push_back(graph_to_json(graph));
  for (const auto& [name, description] : contents->names) out["names"].push_back(description);
  for (const engine::Clip& clip : contents->clips) {
    const auto is_posed = [&](const View& view) { return !view.clip.empty() && view.clip == clip.name; };
    if (std::ranges::none_of(input.views, is_posed))
      out["clips"].push_back(curves_to_json(clip, input.most_floats / contents->clips.size()));
  }
  if (out.is_null()) out["whyNot"] = "It holds no clip and no state machine of its own.";
}

}  // namespace animaudit::reports
