#include "oracles/model/skin/borrowing.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/model/motion/anatomy.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::skin {
namespace {

/// VRM 0 calls a thumb's first two joints proximal and intermediate. Later versions say metacarpal and proximal.
void use_newer_thumb_names(std::vector<std::string>& parts) {
  for (const std::string thumb : {"leftThumb", "rightThumb"}) {
    if (std::ranges::count(parts, thumb + "Intermediate") == 0) continue;
    std::ranges::replace(parts, thumb + "Proximal", thumb + "Metacarpal");
    std::ranges::replace(parts, thumb + "Intermediate", thumb + "Proximal");
  }
}

/// For each node, the motion's joint that drives it.
std::vector<std::optional<std::size_t>> drivers_of(const Character& character, const Borrowed& borrowed) {
  std::vector<std::string> theirs;
  std::vector<std::string> ours;
  for (const motion::Joint& joint : borrowed.motion.joints()) theirs.push_back(joint.name);
  ours.reserve(character.nodes.size());
  for (const Node& node : character.nodes) ours.push_back(node.name);
  std::vector<std::string> their_parts;
  for (const motion::Joint& joint : borrowed.motion.joints()) their_parts.push_back(joint.part_name());
  std::vector<std::string> our_parts = ours;
  for (std::size_t i = 0; i < ours.size(); ++i)
    if (!character.nodes[i].role.empty()) our_parts[i] = character.nodes[i].role;
  use_newer_thumb_names(their_parts);
  use_newer_thumb_names(our_parts);
  std::vector<std::string> declared;
  declared.reserve(theirs.size());
  for (const std::string& name : theirs)
    declared.push_back(borrowed.joint_map.contains(name) ? borrowed.joint_map.at(name) : "");
  std::vector<std::optional<std::size_t>> drivers(ours.size());
  const auto pair_up = [&](const std::vector<std::string>& wanted, const std::vector<std::string>& offered,
                           bool is_declared) {
    for (std::size_t j = 0; j < theirs.size(); ++j) {
      if (borrowed.joint_map.contains(theirs[j]) != is_declared ||
          std::find(drivers.begin(), drivers.end(), j) != drivers.end())
        continue;
      const auto node =
          static_cast<std::size_t>(std::find(offered.begin(), offered.end(), wanted[j]) - offered.begin());
      if (node < drivers.size() && !drivers[node] && !our_parts[node].empty()) drivers[node] = j;
    }
  };
  pair_up(declared, ours, true);
  pair_up(motion::common_names(their_parts), motion::common_names(our_parts), false);
  // A skeleton of no known convention may still have a name in common with the character.
  pair_up(motion::plain_names(their_parts), motion::plain_names(our_parts), false);
  return drivers;
}

template <class Local>
std::vector<Quat> world_rotations(const std::vector<motion::Joint>& joints, Local local) {
  std::vector<Quat> world(joints.size());
  for (std::size_t j = 0; j < joints.size(); ++j)
    world[j] = joints[j].is_root() ? local(j) : world[joints[j].parent_index()] * local(j);
  return world;
}

/// The world rotations at which the motion's joints stand as the character's do at rest. That is the motion's own rest
/// pose, unless its format lays every bone along one axis. Then it is the first frame, with each limb swung into line.
std::vector<Quat> matching_pose(const Character& character, const motion::Motion& motion,
                                const std::vector<std::optional<std::size_t>>& drivers) {
  const std::vector<motion::Joint>& joints = motion.joints();
  std::vector<Quat> at_rest = world_rotations(joints, [&](std::size_t j) { return joints[j].rest.rotation; });
  std::vector<std::string> names;
  names.reserve(character.nodes.size());
  for (const Node& node : character.nodes) names.push_back(node.part_name());
  names = motion::common_names(std::move(names));
  std::map<std::string, std::size_t> driven;
  for (std::size_t node = 0; node < names.size(); ++node)
    if (drivers[node]) driven.emplace(names[node], node);
  if (!driven.contains("lefthip") || !driven.contains("righthip") || !driven.contains("leftknee")) return at_rest;

  const Pose rest = pose_at(character, nullptr, 0);
  const motion::Tracks places = motion::world_positions(motion);
  const auto ours = [&](std::size_t from, std::size_t to) {
    return rotate(motion.basis * inverse(character.basis), rest.world[to].origin - rest.world[from].origin);
  };
  const auto theirs = [&](std::size_t from, std::size_t to) {
    return places.vec3(3 * *drivers[to], 0) - places.vec3(3 * *drivers[from], 0);
  };
  const motion::Joint& knee = joints[*drivers[driven["leftknee"]]];
  constexpr double most_degrees_apart = 60;
  if (knee.is_root() ||
      angle_of(motion::rotation_between(rotate(at_rest[knee.parent_index()], knee.rest.translation),
                                        ours(driven["lefthip"], driven["leftknee"]))) < most_degrees_apart)
    return at_rest;

  const Quat heading = motion::rotation_between(theirs(driven["righthip"], driven["lefthip"]),
                                                ours(driven["righthip"], driven["lefthip"]));
  std::vector<Quat> pose = world_rotations(joints, [&](std::size_t j) { return motion.rotation(j, 0); });
  std::vector<std::optional<Quat>> swings(joints.size());
  for (const std::string side : {"left", "right"})
    for (const auto& [from, to] :
         {std::pair("hip", "knee"), {"knee", "ankle"}, {"shoulder", "elbow"}, {"elbow", "wrist"}})
      if (driven.contains(side + from) && driven.contains(side + to))
        swings[*drivers[driven[side + from]]] =
            motion::rotation_between(rotate(heading, theirs(driven[side + from], driven[side + to])),
                                     ours(driven[side + from], driven[side + to]));
  for (std::size_t j = 0; j < joints.size(); ++j) {
    if (!swings[j] && !joints[j].is_root()) swings[j] = swings[joints[j].parent_index()];
    pose[j] = swings[j].value_or(Quat{}) * heading * pose[j];
  }
  return pose;
}

Character::Mapping mapping_of(const Character& character, const motion::Motion& motion,
                              const std::vector<std::optional<std::size_t>>& drivers) {
  Character::Mapping mapping;
  for (std::size_t j = 0; j < motion.joints().size(); ++j)
    if (std::find(drivers.begin(), drivers.end(), j) == drivers.end())
      mapping.unused.push_back(motion.joints()[j].name);
  mapping.mapped = motion.joints().size() - mapping.unused.size();
  for (const Skin& skin : character.skins)
    for (const std::size_t joint : skin.joints)
      if (!drivers[joint]) mapping.unmoved.push_back(character.label(joint));
  return mapping;
}

/// The topmost driven node, or the first below it that travels if all above hold still, as a rig's group does.
std::size_t traveller_of(const Animation& turns, const motion::Motion& motion,
                         const std::vector<std::optional<std::size_t>>& drivers) {
  constexpr float rounding = 1e-6F;
  for (const Channel& channel : turns.channels) {
    const std::size_t joint = drivers[channel.node].value_or(0);
    if (motion.varies(motion.translation_row(joint), motion.scale_row(joint), rounding)) return channel.node;
    if (motion.varies(motion.rotation_row(joint), motion.translation_row(joint), rounding)) break;
  }
  return turns.channels.front().node;
}

/// That node follows its driver's travel, scaled by the length of the bones that both have.
Channel travel_of(const Character& character, const motion::Motion& motion,
                  const std::vector<std::optional<std::size_t>>& drivers, std::size_t top,
                  const std::vector<float>& times) {
  const Pose rest = pose_at(character, nullptr, 0);
  const motion::Tracks world = motion::world_positions(motion);
  const auto parent_of = [&](std::size_t node) { return static_cast<std::size_t>(character.nodes[node].parent); };
  double ours = 0;
  double theirs = 0;
  for (std::size_t node = 0; node < drivers.size(); ++node) {
    if (node == top || !drivers[node] || parent_of(node) >= drivers.size() || !drivers[parent_of(node)]) continue;
    ours += length(rest.world[node].origin - rest.world[parent_of(node)].origin);
    theirs += length(world.vec3(3 * *drivers[node], 0) - world.vec3(3 * *drivers[parent_of(node)], 0));
  }
  const Affine into_parent = parent_of(top) < drivers.size() ? rest.world[parent_of(top)].inverse() : Affine{};
  Channel channel{top, Channel::Path::translation, Channel::Interpolation::linear, times};
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    const Vec3 moved = rotate(character.basis * inverse(motion.basis),
                              world.vec3(3 * *drivers[top], frame) - world.vec3(3 * *drivers[top], 0));
    const Vec3 place =
        character.nodes[top].rest.translation + into_parent.turn(moved * (theirs > 0 ? ours / theirs : 1));
    channel.values.insert(channel.values.end(),
                          {static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(place.z)});
  }
  return channel;
}

}  // namespace

void play(Character& character, const Borrowed& borrowed) {
  const motion::Motion& motion = borrowed.motion;
  *borrowed.was_played = true;
  const auto drivers = drivers_of(character, borrowed);
  character.mapping = mapping_of(character, motion, drivers);
  character.animations = {{borrowed.name}};
  Animation& animation = character.animations.front();
  std::vector<float> times(motion.frame_count());
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    times[frame] = static_cast<float>(static_cast<double>(frame) * motion.frame_time());
  for (const std::size_t node : character.order)
    if (drivers[node] && !times.empty())
      animation.channels.push_back({node, Channel::Path::rotation, Channel::Interpolation::linear, times});
  if (animation.channels.empty()) return;
  animation.duration = times.back();

  const Quat change = character.basis * inverse(motion.basis);
  const std::vector<Quat> their_rest = matching_pose(character, motion, drivers);
  std::vector<Quat> rest(character.nodes.size());
  std::vector<Quat> world(character.nodes.size());
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    const std::vector<Quat> theirs =
        world_rotations(motion.joints(), [&](std::size_t j) { return motion.rotation(j, frame); });
    auto channel = animation.channels.begin();
    for (const std::size_t i : character.order) {
      const Node& node = character.nodes[i];
      const auto above = [&](const std::vector<Quat>& all) {
        return node.parent == motion::no_parent ? Quat{} : all[static_cast<std::size_t>(node.parent)];
      };
      rest[i] = above(rest) * node.rest.rotation;
      world[i] = drivers[i]
                     ? change * theirs[*drivers[i]] * inverse(their_rest[*drivers[i]]) * inverse(change) * rest[i]
                     : above(world) * node.rest.rotation;
      if (!drivers[i]) continue;
      const Quat local = normalised(inverse(above(world)) * world[i]);
      for (const double part : {local.x, local.y, local.z, local.w})
        channel->values.push_back(static_cast<float>(part));
      ++channel;
    }
  }
  animation.channels.push_back(travel_of(character, motion, drivers, traveller_of(animation, motion, drivers), times));
}

}  // namespace animaudit::skin
