#include "oracles/formats/trace/trace.hpp"

#include <algorithm>

namespace animaudit::trace {

const char* Header::owner_of(const std::string& state) const {
  if (policy != "hybrid") return policy == "root-motion" ? "root-motion" : "physics";
  return owners.contains(state) ? owners.at(state).c_str() : nullptr;
}

std::span<const Layer> Trace::layers(std::size_t frame) const {
  return std::span(all_layers).first(frames[frame].layers_end).subspan(frame > 0 ? frames[frame - 1].layers_end : 0);
}

std::span<const Displacement> Trace::displacements(std::size_t frame) const {
  return std::span(all_displacements)
      .first(frames[frame].displacements_end)
      .subspan(frame > 0 ? frames[frame - 1].displacements_end : 0);
}

double Trace::blend_weight(std::size_t frame, Word clip) const {
  double weight = 0;
  for (const Layer& layer : layers(frame))
    weight += kinds[layer.kind].role == LayerKind::Role::blend && kinds[layer.kind].clip == clip ? layer.weight : 0;
  return weight;
}

bool Trace::is_fading(std::size_t frame) const {
  const auto has_changed = [&](const Layer& layer) {
    const Word clip = kinds[layer.kind].clip;
    return std::abs(blend_weight(frame, clip) - blend_weight(frame - 1, clip)) > 1e-6;
  };
  return frame > 0 && std::any_of(layers(frame).begin(), layers(frame).end(), has_changed);
}

std::vector<Transition> Trace::transitions() const {
  std::vector<Transition> all;
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    if (state(frame) == state(frame - 1)) continue;
    const auto is_mixed = [&](const Layer& layer) {
      return kinds[layer.kind].role == LayerKind::Role::blend && layer.weight > 0 && layer.weight < 1;
    };
    const auto before = layers(frame - 1);
    all.push_back({frame, state(frame - 1) + " -> " + state(frame),
                   is_fading(frame - 1) && std::any_of(before.begin(), before.end(), is_mixed)});
  }
  return all;
}

const std::vector<std::string>& Fade::easing_names() {
  static const std::vector<std::string> names{"linear", "smoothstep", "smootherstep", "sine", "ease-in", "ease-out"};
  return names;
}

double Fade::weight_at(double share) const {
  const double u = std::clamp(share, 0.0, 1.0);
  if (easing == "smoothstep") return u * u * (3 - 2 * u);
  if (easing == "smootherstep") return u * u * u * (10 + u * (6 * u - 15));
  if (easing == "sine") return (1 - std::cos(std::numbers::pi * u)) / 2;
  if (easing == "ease-in") return u * u;
  return easing == "ease-out" ? u * (2 - u) : u;
}

}  // namespace animaudit::trace
