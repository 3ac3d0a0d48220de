#include "oracles/model/skin/rig.hpp"

#include <algorithm>

#include "oracles/model/skin/extent.hpp"

namespace animaudit::skin {
namespace {

/// Animators hide a part by scaling it to 0 at rest. It is put back at full size, so that it has a place to compare.
Pose pose_that_shows_all(const Character& character) {
  constexpr double hidden_scale = 1e-6;
  Pose pose = pose_at(character, nullptr, 0);
  for (const std::size_t i : character.order) {
    if (length(pose.local[i].scale) < hidden_scale) pose.local[i].scale = {1, 1, 1};
    const std::size_t parent = parent_of(character, i);
    pose.world[i] = (parent == no_node ? Affine{} : pose.world[parent]) * Affine::of(pose.local[i]);
  }
  return pose;
}

/// The longest way from one bone to another through the tree, such as from a hand to a foot.
double longest_path_of(const Rig& rig) {
  std::vector<double> reach(rig.bone_above.size());
  double longest = 0;
  for (auto node = rig.character.order.rbegin(); node != rig.character.order.rend(); ++node) {
    const std::size_t above = rig.bone_above[*node];
    if (!rig.is_bone(*node) || above == no_node) continue;
    const double branch = reach[*node] + length(rig.shown.world[*node].origin - rig.shown.world[above].origin);
    longest = std::max(longest, reach[above] + branch);
    reach[above] = std::max(reach[above], branch);
  }
  return longest;
}

}  // namespace

bool leaves_rest(const Character& character, const Channel& channel) {
  if (channel.path == Channel::Path::weights) return false;
  constexpr double least_turn = 0.2;
  constexpr double least_share = 2e-3;
  constexpr double least_shift = 2e-5;
  const Trs& rest = character.nodes[channel.node].rest;
  const auto is_at_rest = [&](double time) {
    Trs trs = rest;
    apply(channel, time, trs);
    return angle_between(trs.rotation, rest.rotation) <= least_turn &&
           length(trs.scale - rest.scale) <= least_share * length(rest.scale) &&
           length(trs.translation - rest.translation) <= least_shift + least_share / 10 * length(rest.translation);
  };
  // A cubic curve can leave its keys between two of them.
  constexpr double along = 0.3;
  const bool is_cubic = channel.interpolation == Channel::Interpolation::cubic;
  for (std::size_t key = 0; key < channel.times.size(); ++key)
    if (!is_at_rest(channel.times[key]) ||
        (is_cubic && key > 0 && !is_at_rest((1 - along) * channel.times[key - 1] + along * channel.times[key])))
      return true;
  return false;
}

bool has_motion(const Animation& animation) {
  const auto varies = [](const Channel& channel) {
    constexpr double least_change = 1e-5;
    const std::vector<double> first = channel.at(0);
    const auto differs_at = [&](double time) {
      const std::vector<double> value = channel.at(time);
      double apart = 0;
      double opposed = 0;
      for (std::size_t i = 0; i < value.size(); ++i) {
        apart += std::abs(value[i] - first[i]);
        opposed += std::abs(value[i] + first[i]);
      }
      return !((channel.path == Channel::Path::rotation ? std::min(apart, opposed) : apart) <= least_change);
    };
    constexpr double along = 0.3;
    for (std::size_t key = 1; key < channel.times.size(); ++key)
      if (differs_at(channel.times[key]) ||
          differs_at((1 - along) * channel.times[key - 1] + along * channel.times[key]))
        return true;
    return false;
  };
  return std::any_of(animation.channels.begin(), animation.channels.end(), varies) ||
         std::any_of(animation.properties.begin(), animation.properties.end(),
                     [&](const auto& entry) { return varies(entry.second); });
}

Rig::Rig(const Character& of)
    : character(of),
      is_joint(of.nodes.size()),
      is_mover(is_joint),
      holds_mesh(is_joint),
      has_children(is_joint),
      bone_above(of.nodes.size(), no_node),
      shown(pose_that_shows_all(of)) {
  for (const Skin& skin : of.skins)
    for (const std::size_t joint : skin.joints) is_joint[joint] = true;
  for (const Animation& animation : of.animations)
    for (const Channel& channel : animation.channels)
      if (animation.is_playable && !is_mover[channel.node]) is_mover[channel.node] = leaves_rest(of, channel);
  for (const Surface& surface : of.surfaces) holds_mesh[surface.node] = true;
  for (const Prop& prop : of.props) holds_mesh[prop.node] = true;
  for (const std::size_t i : of.order) {
    if (!of.nodes[i].role.empty()) is_joint[i] = true;
    const std::size_t parent = parent_of(of, i);
    if (parent == no_node) continue;
    has_children[parent] = true;
    bone_above[i] = carrier(parent);
  }
}

bool Rig::is_marker(std::size_t node) const {
  const Node& own = character.nodes[node];
  return !is_bone(node) && !holds_mesh[node] &&
         (!own.name.empty() || own.properties.contains("camera") || own.properties.contains("light")) &&
         (bone_above[node] != no_node || !has_children[node]);
}

double Rig::size() const {
  if (!size_) size_ = measure();
  return *size_;
}

double Rig::measure() const {
  Extent<double> moving;
  Extent<double> still;
  for (const Surface& surface : character.surfaces)
    for (const Vec3& point : skinned(character, surface, shown)) moving.add(point);
  std::vector<std::size_t> uses(character.rigid_meshes.size());
  constexpr std::size_t most_uses_measured = 8;
  for (const Prop& prop : character.props) {
    const Surface& mesh = character.rigid_meshes[prop.mesh];
    const Affine place = shown.world[prop.node] * prop.placement;
    Extent<double>& extent = carrier(prop.node) == no_node ? still : moving;
    const std::size_t vertices =
        ++uses[prop.mesh] <= most_uses_measured ? mesh.vertex_count() : std::min<std::size_t>(mesh.vertex_count(), 1);
    for (std::size_t v = 0; v < vertices; ++v) extent.add(place * mesh.position(v));
  }
  // Scenery counts only where nothing moves, or a wide floor would hide every change to what stands on it.
  for (const double size : {std::max(longest_path_of(*this), moving.longest_side()), still.longest_side()})
    if (size > 0 && std::isfinite(size)) return size;
  return 1;
}

}  // namespace animaudit::skin
