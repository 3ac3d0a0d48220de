// Lays an engine's clips on a skeleton.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "oracles/model/engine/clip.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::engine {
namespace {

using motion::Quat;
using motion::Vec3;
using skin::Channel;

/// What the bone has at that time, as the channel keeps it.
std::vector<double> keyed_value(const Curve& curve, const Bone& bone, double seconds) {
  const motion::Trs& rest = bone.rest;
  const Sample sample = curve.at(seconds);
  const bool is_written = !std::isnan(sample[0]);
  const bool is_scale = curve.kind == Curve::Kind::scale;
  const Vec3 vector = Vec3{sample[0], sample[1], sample[2]} * (is_scale ? 1 : bone.motion_scale);
  if (curve.kind == Curve::Kind::rotation) {
    const Quat own = motion::normalised({sample[3], sample[0], sample[1], sample[2]});
    const Quat turn = !is_written ? rest.rotation : curve.is_from_rest ? rest.rotation * own : own;
    return {turn.x, turn.y, turn.z, turn.w};
  }
  Vec3 value = is_scale ? rest.scale : rest.translation;
  if (is_written) value = vector;
  if (is_written && curve.is_from_rest)
    value = is_scale ? Vec3{rest.scale.x * vector.x, rest.scale.y * vector.y, rest.scale.z * vector.z}
                     : skin::Affine::of(rest) * vector;
  return {value.x, value.y, value.z};
}

Channel channel_of(const Curve& curve, const Clip& clip, std::size_t node, const Bone& bone) {
  Channel channel{.node = node,
                  .path = curve.kind == Curve::Kind::rotation ? Channel::Path::rotation
                          : curve.kind == Curve::Kind::scale  ? Channel::Path::scale
                                                              : Channel::Path::translation,
                  .interpolation = curve.is_stepped ? Channel::Interpolation::step : Channel::Interpolation::linear};
  const auto last = static_cast<std::size_t>(std::ceil(clip.length * clip.rate - 0.01));
  for (std::size_t frame = 0; frame <= last; ++frame) {
    const double seconds = std::min(static_cast<double>(frame) / clip.rate, clip.length);
    channel.times.push_back(static_cast<float>(seconds));
    for (const double value : keyed_value(curve, bone, seconds)) channel.values.push_back(static_cast<float>(value));
  }
  return channel;
}

skin::Animation animation_of(const Clip& clip, const Skeleton& skeleton) {
  std::vector<const Curve*> curves;
  std::vector<std::string> addresses;
  for (const Curve& curve : clip.curves) {
    if (!curve.bone) continue;
    curves.push_back(&curve);
    addresses.push_back(*curve.bone);
  }
  const std::vector<std::size_t> bones = find_bones(skeleton, addresses);
  skin::Animation animation{.name = clip.name, .duration = clip.length, .loops = clip.loops};
  // Unity may keep a rotation both as a quaternion and as angles.
  std::set<std::pair<std::size_t, Curve::Kind>> driven;
  for (std::size_t at = 0; at < curves.size(); ++at)
    if (bones[at] < skeleton.size() && driven.emplace(bones[at], curves[at]->kind).second)
      animation.channels.push_back(channel_of(*curves[at], clip, bones[at], skeleton[bones[at]]));
  return animation;
}

}  // namespace

std::vector<std::string> Clip::turned_bones() const {
  std::set<std::string> bones;
  for (const Curve& curve : curves)
    if (curve.bone && curve.kind == Curve::Kind::rotation) bones.insert(*curve.bone);
  return bones.size() >= fewest_bones ? std::vector(bones.begin(), bones.end()) : std::vector<std::string>{};
}

Skeleton skeleton_within(const Clip& clip) {
  std::map<std::string, motion::Trs> rests;
  std::set<std::string> placed{""};
  for (const Curve& curve : clip.curves) {
    if (!curve.bone) continue;
    const Sample first = curve.at(0);
    motion::Trs& rest = rests[*curve.bone];
    if (curve.kind != Curve::Kind::position) continue;
    rest.translation = {first[0], first[1], first[2]};
    placed.insert(*curve.bone);
  }
  if (!std::ranges::includes(placed, clip.turned_bones())) return {};
  Skeleton skeleton{{.name = "root"}};
  std::map<std::string, int> positions{{"", 0}};
  for (const auto& [address, rest] : rests) {
    int parent = 0;
    for (std::size_t start = 0, end = 0; start < address.size(); start = end + 1) {
      end = std::min(address.find('/', start), address.size());
      const auto [entry, is_new] = positions.try_emplace(address.substr(0, end), static_cast<int>(skeleton.size()));
      if (is_new)
        skeleton.push_back(
            {address.substr(start, end - start), parent, end == address.size() ? rest : motion::Trs{}, entry->first});
      parent = entry->second;
    }
  }
  return skeleton;
}

void pose_clips(std::vector<Clip>& clips, const Skeleton& skeleton, skin::Character& character) {
  constexpr double least_share = 0.8;
  for (Clip& clip : clips) {
    const std::vector<std::string> turned = clip.turned_bones();
    if (turned.empty() || !clip.obstacle.empty()) continue;
    const std::size_t found = count_found(skeleton, turned);
    if (static_cast<double>(found) >= least_share * static_cast<double>(turned.size())) {
      character.animations.push_back(animation_of(clip, skeleton));
    } else {
      clip.obstacle = found == 0
                          ? "no scene was found that gives it a skeleton whose rest pose is known"
                          : fmt::format("the scene's skeleton has only {} of its {} bones", found, turned.size());
    }
  }
  for (const Bone& bone : skeleton) {
    skin::Node& node = character.nodes.emplace_back();
    std::tie(node.name, node.parent, node.rest) = std::tie(bone.name, bone.parent, bone.rest);
  }
  character.sort_nodes();
  // A bone that no clip moves, such as a toe, still follows one that is moved.
  std::vector<bool> is_moved(skeleton.size());
  for (const skin::Animation& animation : character.animations)
    for (const Channel& channel : animation.channels) is_moved[channel.node] = channel.node > 0;
  skin::Skin& skin = character.skins.emplace_back();
  for (std::size_t bone = 1; bone < skeleton.size(); ++bone) {
    const auto parent = static_cast<std::size_t>(skeleton[bone].parent);
    if (parent < bone && is_moved[parent]) is_moved[bone] = true;
    if (is_moved[bone]) skin.joints.push_back(bone);
  }
  skin.inverse_binds.resize(skin.joints.size());
}

}  // namespace animaudit::engine
