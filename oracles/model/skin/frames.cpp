#include "oracles/model/skin/frames.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::skin {
namespace {

void pass_to_ancestors(const Character& character, std::vector<bool>& marks) {
  for (auto node = character.order.rbegin(); node != character.order.rend(); ++node)
    if (const int parent = character.nodes[*node].parent; marks[*node] && parent != motion::no_parent)
      marks[static_cast<std::size_t>(parent)] = true;
}

/// The nodes that move a vertex, a camera or a light, or that the file calls a part of the body.
std::vector<bool> find_seen(const Character& character) {
  std::vector<bool> is_seen(character.nodes.size());
  for (const Surface& surface : character.surfaces) {
    const std::vector<std::size_t>& joints = character.skins[surface.skin].joints;
    for (std::size_t i = 0; i < surface.weights.size(); ++i)
      if (surface.weights[i] > 0 && surface.joints[i] < static_cast<float>(joints.size()))
        is_seen[joints[static_cast<std::size_t>(surface.joints[i])]] = true;
  }
  for (const Prop& prop : character.props) is_seen[prop.node] = true;
  for (std::size_t i = 0; i < is_seen.size(); ++i)
    if (const Node& node = character.nodes[i];
        !node.role.empty() || node.properties.contains("camera") || node.properties.contains("light"))
      is_seen[i] = true;
  pass_to_ancestors(character, is_seen);
  return is_seen;
}

/// Whether the way from the key before is straight, and too short to hold a leap. That is quicker to tell than a pose.
bool is_short_step(const Channel& channel, std::size_t key, double longest_bone) {
  constexpr double short_step = 0.2;  // between two quaternions, it is 23°
  const std::size_t width = channel.width();
  double squares = 0;
  for (std::size_t at = key * width; at < (key + 1) * width; ++at)
    squares += std::pow(double{channel.values[at]} - channel.values[at - width], 2);
  const double limit = short_step * (channel.path == Channel::Path::translation ? longest_bone : 1);
  return channel.interpolation != Channel::Interpolation::cubic && squares < limit * limit;
}

}  // namespace

std::vector<bool> find_helpers(const Character& character) {
  std::vector<bool> is_seen = find_seen(character);
  std::vector<bool> is_bone(character.nodes.size());
  for (const Skin& skin : character.skins)
    for (const std::size_t joint : skin.joints) is_bone[joint] = true;
  for (const Animation& animation : character.animations)
    for (const Channel& channel : animation.channels) is_bone[channel.node] = true;
  std::size_t bones = 0;
  std::size_t seen_bones = 0;
  for (std::size_t i = 0; i < is_bone.size(); ++i) {
    bones += is_bone[i] ? 1U : 0U;
    seen_bones += is_bone[i] && is_seen[i] ? 1U : 0U;
  }
  // A file of clips has no mesh, or a token one. Then only the names tell which bones another file's mesh will follow.
  constexpr std::size_t most_bones_for_one_seen = 4;
  if (seen_bones * most_bones_for_one_seen < bones) {
    for (std::size_t i = 0; i < is_seen.size(); ++i)
      if (!motion::Words(character.nodes[i].name).is_control()) is_seen[i] = true;
    pass_to_ancestors(character, is_seen);
  }
  is_seen.flip();
  return is_seen;
}

/// Even frames, except that one moves onto a key between two frames if that key strays far from both. A spike of one
/// key would otherwise go unseen.
std::vector<double> frame_times(const Character& character, const Animation& animation) {
  const double interval = animation.key_interval();
  std::vector<double> times(static_cast<std::size_t>(std::ceil(animation.duration / interval - 0.01)) + 1);
  for (std::size_t frame = 0; frame < times.size(); ++frame) times[frame] = static_cast<double>(frame) * interval;
  double longest_bone = 1e-9;
  for (const Node& node : character.nodes) longest_bone = std::max(longest_bone, length(node.rest.translation));
  // Most channels have the same times as the one before.
  std::span<const float> sifted;
  std::vector<std::size_t> between_frames;
  for (const Channel& channel : animation.channels) {
    if (channel.path == Channel::Path::weights || channel.times.size() == 1) continue;
    if (!std::ranges::equal(channel.times, sifted)) {
      sifted = channel.times;
      between_frames.clear();
      for (std::size_t key = 0; key < sifted.size(); ++key)
        if (const double frame = sifted[key] / interval; !(std::abs(frame - std::round(frame)) < 0.01))
          between_frames.push_back(key);
    }
    const auto pose_at = [&](double time) {
      Trs trs;
      apply(channel, time, trs);
      return trs;
    };
    const auto apart = [&](const Trs& a, const Trs& b) {
      if (channel.path == Channel::Path::rotation) return angle_between(a.rotation, b.rotation) / 45;
      return std::max(length(a.translation - b.translation) / longest_bone * 4, length(a.scale - b.scale));
    };
    // Many keys may lie between the same two frames.
    double before = NAN;
    Trs earlier;
    for (const std::size_t index : between_frames) {
      const double key = sifted[index];
      const double frame_time = std::floor(key / interval) * interval;
      if (index > 0 && sifted[index - 1] <= frame_time && is_short_step(channel, index, longest_bone)) continue;
      if (frame_time != before) std::tie(before, earlier) = std::pair(frame_time, pose_at(frame_time));
      const Trs own = pose_at(key);
      const double from_before = apart(own, earlier);
      if (!(from_before > 1)) continue;
      if (const Trs later = pose_at(before + interval);
          std::min(from_before, apart(own, later)) > std::max(1.0, apart(earlier, later)))
        times[std::min(static_cast<std::size_t>(std::round(key / interval)), times.size() - 1)] = key;
    }
  }
  return times;
}

motion::Motion to_motion(const Character& character, const Animation& animation, std::span<const double> times,
                         const std::vector<bool>& helpers) {
  std::vector<bool> is_wanted(character.nodes.size());
  std::vector<std::vector<const Channel*>> channels(character.nodes.size());
  double first_key = animation.duration;
  for (const Skin& skin : character.skins)
    for (const std::size_t joint : skin.joints) is_wanted[joint] = true;
  for (const Channel& channel : animation.channels) {
    is_wanted[channel.node] = true;
    first_key = std::min<double>(first_key, channel.times.front());
    if (channel.path != Channel::Path::weights) channels[channel.node].push_back(&channel);
  }
  for (std::size_t i = 0; i < is_wanted.size(); ++i)
    if (!character.nodes[i].role.empty()) is_wanted[i] = true;
  pass_to_ancestors(character, is_wanted);

  std::vector<motion::Joint> joints;
  std::vector<std::size_t> nodes;
  std::vector<int> joint_of(character.nodes.size());
  std::map<std::string, int> namesakes;
  for (const std::size_t i : character.order) {
    if (!is_wanted[i]) continue;
    const Node& node = character.nodes[i];
    const auto has = [&](Channel::Path path) {
      return std::any_of(channels[i].begin(), channels[i].end(),
                         [&](const Channel* each) { return each->path == path; });
    };
    const int copy = ++namesakes[node.name];
    joint_of[i] = static_cast<int>(joints.size());
    nodes.push_back(i);
    motion::Joint& joint = joints.emplace_back(node);
    joint.name = character.label(i) + (copy > 1 && !node.name.empty() ? "#" + std::to_string(copy) : "");
    if (!node.is_root()) joint.parent = joint_of[node.parent_index()];
    joint.translates = has(Channel::Path::translation);
    joint.scales = has(Channel::Path::scale) || length(node.rest.scale - Vec3{1, 1, 1}) > 1e-6;
    joint.is_keyed = !channels[i].empty();
    joint.is_stepped = std::any_of(channels[i].begin(), channels[i].end(), [](const Channel* each) {
      return each->interpolation == Channel::Interpolation::step && each->times.size() > 2;
    });
    joint.is_helper = helpers[i];
  }
  motion::Motion motion(std::move(joints), animation.key_interval(), times.size());
  motion.keys = {first_key, animation.duration};
  motion.basis = character.basis;
  motion.metres_per_unit = character.metres_per_unit;
  motion.bones_are_assumed = character.bones_are_assumed;
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    Trs trs = character.nodes[nodes[j]].rest;
    const bool is_held =
        std::ranges::all_of(channels[nodes[j]], [](const Channel* each) { return each->times.size() == 1; });
    for (std::size_t frame = 0; frame < motion.frame_count(); ++frame) {
      if (frame == 0 || !is_held)
        for (const Channel* channel : channels[nodes[j]]) apply(*channel, times[frame], trs);
      motion.set_rotation(j, frame, trs.rotation);
      if (motion.joints()[j].translates) motion.set_translation(j, frame, trs.translation);
      if (motion.joints()[j].scales) motion.set_scale(j, frame, trs.scale);
    }
  }
  return motion;
}

}  // namespace animaudit::skin
