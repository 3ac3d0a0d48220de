#include "oracles/gesture/rig.hpp"

#include <fmt/core.h>

#include <numbers>
#include <set>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {

using rive::Key;
using rive::Type;

std::optional<std::uint32_t> node_named(const rive::Artboard& artboard, std::string_view name) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id)
    if (is_a(artboard.components[id], Type::TransformComponent) && artboard.components[id]->name() == name) return id;
  return std::nullopt;
}

Rig::Rig(const rive::Artboard& board, const GroupMap& groups) : artboard(board), rest_(board) {
  for (const auto& [role, name] : groups)
    if (const auto node = node_named(board, name)) nodes_[role] = *node;
  if (groups.contains("mouth")) opening_ = node_named(board, opening_node(groups.at("mouth")));
}

Rig::Rig(const rive::Artboard& board, const Manifest& manifest) : Rig(board, manifest.groups) {
  for (const landmarks::Side side : landmarks::both_sides) {
    // A left arm goes down by turning clockwise. A forearm has been turned by its arm already.
    const double clockwise = side == landmarks::left ? 1 : -1;
    double turned = 0;
    for (const std::string& role : {"arm_" + name_of(side), "forearm_" + name_of(side)}) {
      if (!manifest.rest_angles.contains(role) || !node_of(role)) continue;
      rest_turns_[role + ".rotation"] = clockwise * (manifest.rest_angles.at(role) - landmarks::hanging_lift) - turned;
      turned = rest_turns_[role + ".rotation"];
    }
  }
}

double Rig::units_per_stored(const std::string& channel) const {
  if (is_length(channel)) return 1;
  const auto [node, key] = property_of(channel).value();
  if (!is_turn(channel)) return 100 / rest_.value(node, key);
  // Under a mirrored parent, a positive rotation is anticlockwise on screen.
  const auto& m = rest_.world(artboard.parent_of(node)).m;
  return (m[0] * m[3] < m[1] * m[2] ? -180 : 180) / std::numbers::pi;
}

double Rig::stored_value(const std::string& channel, double change) const {
  const auto [node, key] = property_of(channel).value();
  const double turn = rest_turns_.contains(channel) ? rest_turns_.at(channel) : 0;
  return rest_.value(node, key) + (turn + change) / units_per_stored(channel);
}

std::vector<std::string> Rig::turned_at_rest() const {
  std::vector<std::string> channels;
  channels.reserve(rest_turns_.size());
  for (const auto& [channel, turn] : rest_turns_) channels.push_back(channel);
  return channels;
}

std::map<std::string, std::string> Rig::unkeyable_channels() const {
  constexpr double largest_slant = 0.6;  // the tangent of about 30°
  std::map<std::string, std::string> reasons;
  for (const auto& [role, node] : nodes_) {
    const rive::Object& object = *artboard.components[node];
    const rive::Matrix parent = rest_.world(artboard.parent_of(node));
    const bool is_upright =
        std::abs(parent.m[1]) < largest_slant * parent.m[0] && std::abs(parent.m[2]) < largest_slant * parent.m[3];
    const bool has_position = rive::position_keys(object) && !object.is(Type::LayoutComponent);
    const std::string why = fmt::format("{} {}", text::quoted(object.name()),
                                        has_position            ? "lies under a node that is turned or mirrored"
                                        : object.is(Type::Bone) ? "is a child bone, which can only turn"
                                                                : "is placed by a layout");
    if (!has_position || !is_upright) reasons[role + ".x"] = reasons[role + ".y"] = why;
    if (role == "mouth" && !has_position) reasons[mouth_opening] = why;
  }
  return reasons;
}

std::optional<std::uint32_t> Rig::node_of(const std::string& role) const {
  return nodes_.contains(role) ? std::optional(nodes_.at(role)) : std::nullopt;
}

std::optional<std::pair<std::uint32_t, Key>> Rig::property_of(const std::string& channel) const {
  const auto node = node_of(role_of(channel));
  if (!node) return std::nullopt;
  if (is_turn(channel)) return std::pair(*node, Key::TransformComponent_rotation);
  if (!is_length(channel)) return std::pair(opening_.value_or(*node), Key::TransformComponent_scaleY);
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
  const double rest = stored_value(channel, 0);
  const double units = units_per_stored(channel);
  for (const double frame : played.frames)
    played.values.push_back((value_at(*track, shown_frame(animation, frame)) - rest) * units);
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
  if (const auto node = node_of(role); node && artboard.components[*node]->is(Type::Bone)) return origin_of(*node);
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
