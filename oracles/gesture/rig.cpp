#include "oracles/gesture/rig.hpp"

#include <fmt/core.h>

#include <numbers>
#include <set>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {

using rive::Key;
using rive::Type;

namespace {

std::optional<std::uint32_t> first_named_under(const rive::Artboard& artboard, std::uint32_t above,
                                               std::string_view name) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id)
    if (is_a(artboard.components[id], Type::TransformComponent) && artboard.components[id]->name() == name &&
        id != above && is_under(artboard, id, above))
      return id;
  return std::nullopt;
}

std::optional<std::uint32_t> first_bone_in(const rive::Artboard& artboard, std::uint32_t above) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], Type::Bone)) continue;
    std::uint32_t holder = artboard.parent_of(id);
    while (holder != 0 && holder != above && !artboard.components[holder]->is(Type::Bone))
      holder = artboard.parent_of(holder);
    if (holder == above) return id;
  }
  return std::nullopt;
}

/// A bone without length only holds the next, and may point anywhere, so stretching it would not lengthen the arm.
std::uint32_t first_bone_with_length(const rive::Artboard& artboard, std::uint32_t bone) {
  const auto next =
      artboard.components[bone]->number(Key::Bone_length) < 1 ? first_bone_in(artboard, bone) : std::nullopt;
  return next ? first_bone_with_length(artboard, *next) : bone;
}

/// For a node without a name: the way up to it from the first node under it that has one.
std::optional<std::string> address_from_below(const rive::Artboard& artboard, std::uint32_t node) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    if (!is_a(artboard.components[id], Type::TransformComponent) || artboard.components[id]->name().empty() ||
        !is_under(artboard, id, node))
      continue;
    std::optional<std::string> address = address_of(artboard, id);
    for (std::uint32_t step = id; address && step != node; step = artboard.parent_of(step))
      address->append(parent_ending);
    if (address) return address;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> node_named(const rive::Artboard& artboard, std::string_view name) {
  if (const auto node = first_named_under(artboard, 0, name)) return node;
  const std::size_t slash = name.rfind('/');
  const auto above = slash != std::string_view::npos ? node_named(artboard, name.substr(0, slash)) : std::nullopt;
  if (!above) return std::nullopt;
  if (name.ends_with(parent_ending))
    return artboard.parent_of(*above) != 0 ? std::optional(artboard.parent_of(*above)) : std::nullopt;
  return name.ends_with(next_bone_ending) ? first_bone_in(artboard, *above)
                                          : first_named_under(artboard, *above, name.substr(slash + 1));
}

std::optional<std::string> address_of(const rive::Artboard& artboard, std::uint32_t node) {
  const std::string_view name = artboard.components[node]->name();
  if (name.empty()) return address_from_below(artboard, node);
  if (node_named(artboard, name) == node) return std::string(name);
  for (std::uint32_t above = artboard.parent_of(node); above != 0; above = artboard.parent_of(above)) {
    const std::string_view holder = artboard.components[above]->name();
    if (std::string path = fmt::format("{}/{}", holder, name); !holder.empty() && node_named(artboard, path) == node)
      return path;
  }
  return std::nullopt;
}

rive::Pose::Values resting_look(const rive::Artboard& art, const Manifest& manifest) {
  rive::Pose::Values look = rive::look_of(art).values;
  for (const auto& [role, name] : manifest.groups)
    if (const auto node = node_named(art, name); node && manifest.rest_angles.contains(role))
      if (const auto keyed = look.find({*node, Key::TransformComponent_rotation}); keyed != look.end())
        keyed->second = art.components[*node]->number(Key::TransformComponent_rotation);
  return look;
}

Rig::Rig(const rive::Artboard& board, const GroupMap& groups)
    : artboard(board), drawn_(board), shown_(board), rest_(board) {
  for (const auto& [role, name] : groups) {
    const auto node = node_named(board, name);
    if (!node) continue;
    nodes_[role] = *node;
    artists_nodes_[role] = node_named(board, set_aside_name(name)).value_or(*node);
    if (role == "mouth")
      shares_[mouth_opening] = {node_named(board, opening_node(name)).value_or(*node), Key::TransformComponent_scaleY};
    if (const auto reach = board.components[*node]->is(Type::Bone) ? first_bone_with_length(board, *node)
                                                                   : node_named(board, reach_node(name)))
      shares_[reach_of(role)] = {*reach, Key::TransformComponent_scaleX};
    if (const auto slide = node_named(board, slide_node(name))) shares_[reach_of(role)] = {*slide, Key::Node_x};
  }
}

Rig::Rig(const rive::Artboard& board, const Manifest& manifest) : Rig(board, manifest.groups) {
  has_artboards_lengths_ = manifest.look.has_value();
  held_ = manifest.held;
  // The export may not be made of this art at all, so an id may lead anywhere.
  for (const auto& [property, value] : manifest.look.value_or(rive::Pose::Values{}))
    if (const rive::Object* object = at(board.components, property.first);
        object != nullptr && has_property(object->type, property.second))
      for (rive::Pose* pose : {&shown_, &rest_}) pose->set(property.first, property.second, value);
  for (const landmarks::Side side : landmarks::both_sides) {
    // A left arm goes down by turning clockwise. A forearm has been turned by its arm already.
    const double clockwise = side == landmarks::left ? 1 : -1;
    double turned = 0;
    for (const std::string& role : {"arm_" + name_of(side), "forearm_" + name_of(side)}) {
      if (!manifest.rest_angles.contains(role) || !node_of(role)) continue;
      const std::string channel = role + ".rotation";
      turned = clockwise * (manifest.rest_angles.at(role) - landmarks::hanging_lift) - turned;
      turned_at_rest_[channel] = stored_value(channel, 0);
      turn_at_rest(nodes_.at(role), pivot_of(manifest, role), stored_value(channel, turned));
    }
  }
}

/// In the art, the node's origin may lie anywhere. It is then moved too, so that it turns as it will once it is wired.
void Rig::turn_at_rest(std::uint32_t node, Point pivot, double rotation) {
  const auto [x, y] = drawn_.into(artboard.parent_of(node)).apply(pivot[0], pivot[1]);
  const auto [own_x, own_y] = rest_.local(node).inverse().value_or(rive::Matrix{}).apply(x, y);
  rest_.set(node, Key::TransformComponent_rotation, rotation);
  const auto position = rive::position_keys(*artboard.components[node]);
  if (!position || rive::is_at(origin_of(node), pivot)) return;
  const auto [turned_x, turned_y] = rest_.local(node).apply(own_x, own_y);
  rest_.set(node, position->first, rest_.value(node, position->first) + x - turned_x);
  rest_.set(node, position->second, rest_.value(node, position->second) + y - turned_y);
}

double Rig::units_per_stored(const std::string& channel) const {
  const auto [node, key] = property_of(channel).value();
  const auto m = rest_.world(artboard.parent_of(node)).m;
  if (is_length(channel)) {
    const double scale = prop_of(channel) == "x" ? std::hypot(m[0], m[1]) : std::hypot(m[2], m[3]);
    return has_artboards_lengths_ && scale > 0 ? scale : 1;
  }
  if (!is_turn(channel)) return 100 / rest_.value(node, key);
  // Under a mirrored parent, a positive rotation is anticlockwise on screen.
  return (m[0] * m[3] < m[1] * m[2] ? -180 : 180) / std::numbers::pi;
}

double Rig::stored_value(const std::string& channel, double change) const {
  const auto [node, key] = property_of(channel).value();
  return rest_.value(node, key) + change / units_per_stored(channel);
}

bool Rig::is_held(const std::string& channel) const {
  const auto property = property_of(channel);
  return property && held_.contains(*property);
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
    if (!has_position && !object.is(Type::Bone)) reasons[reach_of(role)] = why;
    if (role == "mouth" && !has_position) reasons[mouth_opening] = why;
  }
  return reasons;
}

std::optional<std::uint32_t> Rig::node_of(const std::string& role) const {
  return nodes_.contains(role) ? std::optional(nodes_.at(role)) : std::nullopt;
}

std::optional<std::uint32_t> Rig::artists_node(const std::string& role) const {
  return artists_nodes_.contains(role) ? std::optional(artists_nodes_.at(role)) : std::nullopt;
}

std::optional<std::pair<std::uint32_t, Key>> Rig::property_of(const std::string& channel) const {
  const auto node = node_of(role_of(channel));
  if (!node) return std::nullopt;
  if (is_turn(channel)) return std::pair(*node, Key::TransformComponent_rotation);
  if (!is_length(channel)) return shares_.contains(channel) ? std::optional(shares_.at(channel)) : std::nullopt;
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
  // Idle may leave an arm where the art has it.
  constexpr double float_error = 1e-5;
  const auto arts = turned_at_rest_.find(channel);
  const bool is_as_drawn = animation.name() == idle_gesture && arts != turned_at_rest_.end() &&
                           track->keyframes.size() == 1 && std::abs(value_at(*track, 0) - arts->second) < float_error;
  const double rest = is_as_drawn ? arts->second : stored_value(channel, 0);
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

Point Rig::origin_of(std::uint32_t node) const { return drawn_.world(node).apply(0, 0); }

Point Rig::pivot_of(const Manifest& manifest, const std::string& role) const {
  if (manifest.pivots.contains(role)) return manifest.pivots.at(role);
  if (const auto node = node_of(role); node && artboard.components[*node]->is(Type::Bone)) return origin_of(*node);
  return rive::bounds_of(artboard).at(0.5, 0.5);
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
