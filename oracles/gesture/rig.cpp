#include "oracles/gesture/rig.hpp"

#include <fmt/core.h>

#include <numbers>
#include <set>

namespace animaudit::gesture {

using rive::Key;
using rive::Type;

double units_per_stored(const std::string& channel) { return is_length(channel) ? 1 : 180 / std::numbers::pi; }

Rig::Rig(const rive::Artboard& board, const GroupMap& groups) : artboard(board), rest_(board) {
  for (const auto& [role, name] : groups)
    for (std::uint32_t id = 1; id < board.components.size() && !nodes_.contains(role); ++id)
      if (is_a(board.components[id], Type::TransformComponent) && board.components[id]->name() == name)
        nodes_[role] = id;
}

std::optional<std::uint32_t> Rig::node_of(const std::string& role) const {
  return nodes_.contains(role) ? std::optional(nodes_.at(role)) : std::nullopt;
}

std::optional<std::pair<std::uint32_t, Key>> Rig::property_of(const std::string& channel) const {
  const auto node = node_of(role_of(channel));
  if (!node) return std::nullopt;
  if (!is_length(channel)) return std::pair(*node, Key::TransformComponent_rotation);
  const auto position = rive::position_keys(*artboard.components[*node]);
  if (!position) return std::nullopt;
  return std::pair(*node, prop_of(channel) == "x" ? position->first : position->second);
}

std::optional<Played> Rig::play(const rive::Animation& animation, const std::string& channel) const {
  const auto property = property_of(channel);
  const auto track = std::find_if(animation.tracks.rbegin(), animation.tracks.rend(), [&](const rive::Track& each) {
    return property == std::pair(each.target, each.key);
  });
  if (track == animation.tracks.rend()) return std::nullopt;
  const std::uint32_t first = animation.first_frame();
  const std::uint32_t last = std::max(first, animation.last_frame());
  std::set<std::uint32_t> stops{first, last};
  for (const rive::Keyframe& keyframe : track->keyframes) stops.insert(std::clamp(keyframe.frame, first, last));

  Played played{.frames = {static_cast<double>(first)}};
  for (const std::uint32_t stop : stops) {
    const double from = played.frames.back();
    const int steps = static_cast<int>(std::min(4 * (stop - from), 64.0));
    for (int step = 1; step <= steps; ++step) played.frames.push_back(from + (stop - from) * step / steps);
  }
  if (animation.object->number(Key::LinearAnimation_speed) < 0)
    std::reverse(played.frames.begin(), played.frames.end());
  const double rest = rest_.value(property->first, property->second);
  for (const double frame : played.frames)
    played.values.push_back((value_at(*track, shown_frame(animation, frame)) - rest) * units_per_stored(channel));
  return played;
}

bool Rig::keys(const rive::Animation& animation, const std::string& role) const {
  const auto node = node_of(role);
  for (const rive::Track& track : animation.tracks)
    for (std::uint32_t id = track.target; id != 0 && artboard.components[id]->is(Type::Component);
         id = artboard.parent_of(id))
      if (id == node) return true;
  return false;
}

Point Rig::origin_of(std::uint32_t node) const { return rest_.world(node).apply(0, 0); }

Point Rig::pivot_of(const Manifest& manifest, const std::string& role) const {
  if (manifest.pivots.contains(role)) return manifest.pivots.at(role);
  const rive::Object& board = *artboard.object;
  return {board.number(Key::LayoutComponent_width) * (0.5 - board.number(Key::Artboard_originX)),
          board.number(Key::LayoutComponent_height) * (0.5 - board.number(Key::Artboard_originY))};
}

std::string Rig::describe(std::uint32_t node, Key key) const {
  for (const auto& [role, id] : nodes_)
    if (id == node) return fmt::format("{}.{}", role, name_of(key));
  return fmt::format("the {} of {}", name_of(key), describe_component(artboard, node));
}

std::vector<std::string> Rig::node_names() const {
  std::vector<std::string> names;
  for (const rive::Object* component : artboard.components)
    if (is_a(component, Type::TransformComponent) && component != artboard.object && !component->name().empty())
      names.emplace_back(component->name());
  return names;
}

}  // namespace animaudit::gesture
