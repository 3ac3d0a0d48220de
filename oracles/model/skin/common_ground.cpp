#include "oracles/model/skin/common_ground.hpp"

#include <algorithm>
#include <utility>

#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/skin/rig.hpp"

namespace animaudit::skin {
namespace {

/// Blender calls a take "Object|Action", and adds "_Object" to an action's name on its way to or from glTF.
bool is_same_clip(std::string_view a, std::string_view b) {
  const auto action = [](std::string_view name) { return name.substr(name.rfind('|') + 1); };
  const auto is_with_object = [&](std::string_view take, std::string_view clip) {
    const std::string suffix = "_" + std::string(take.substr(0, take.find('|')));
    return take.find('|') != std::string_view::npos &&
           (clip == std::string(action(take)) + suffix || action(take) == std::string(clip) + suffix);
  };
  return action(a) == action(b) || is_with_object(a, b) || is_with_object(b, a);
}

double first_key_of(const Animation& clip) {
  double first = clip.duration;
  for (const Channel& channel : clip.channels) first = std::min<double>(first, channel.times.front());
  return first;
}

Character without_meshes(const Character& character) {
  Character bare{.nodes = character.nodes,
                 .order = character.order,
                 .skins = character.skins,
                 .animations = character.animations,
                 .goes_by_file_name = character.goes_by_file_name};
  for (Node& node : bare.nodes) node.properties.clear();
  for (Animation& clip : bare.animations) clip.properties.clear();
  return bare;
}

class Rebaker {
 public:
  Rebaker(const Character& from, const Character& onto)
      : from_(from), onto_(onto), source_(onto.nodes.size(), no_node), correction_(onto.nodes.size()) {
    const Rig from_rig(from);
    const Rig onto_rig(onto);
    std::map<std::pair<std::string_view, bool>, std::size_t> by_name;
    for (const std::size_t i : from.order)
      by_name.emplace(std::pair<std::string_view, bool>(from.nodes[i].name, from_rig.holds_mesh[i]), i);
    std::vector<bool> is_used(from.nodes.size());
    for (const std::size_t i : onto.order) {
      auto found = by_name.find({onto.nodes[i].name, onto_rig.holds_mesh[i]});
      if (found == by_name.end()) found = by_name.find({onto.nodes[i].name, !onto_rig.holds_mesh[i]});
      if (found == by_name.end()) continue;
      is_used[found->second] = true;
      // Where a group or a skinned mesh's own node lies shows nothing.
      const bool matters =
          (onto_rig.is_bone(i) || from_rig.is_bone(found->second) || onto_rig.bone_above[i] != no_node) &&
          !is_skinned_mesh(onto, i);
      if (matters) source_[i] = found->second;
    }
    for (const std::size_t i : from.order)
      if (!is_used[i] && from_rig.is_mover[i] && !motion::Words(from.nodes[i].name).has({"end"})) lost_.push_back(i);
  }

  /// `shift` is how much later `model` begins than `clip`.
  Animation rebaked(const Animation& clip, const Animation& model, double shift, double duration) {
    if (!std::exchange(is_aligned_, true))
      align(pose_at(from_, &clip, std::max(-shift, 0.0)), pose_at(onto_, &model, std::max(shift, 0.0)));
    Animation result{.name = model.name, .duration = duration};
    for (const std::size_t i : onto_.order) {
      if (source_[i] != no_node)
        for (const Channel::Path path : {Channel::Path::translation, Channel::Path::rotation, Channel::Path::scale})
          result.channels.push_back({i, path});
    }
    const double interval = std::max((model.duration > 0 ? model : clip).key_interval(), result.duration / most_frames);
    const double start = std::min(first_key_of(model), result.duration);
    const auto last = static_cast<std::size_t>(std::max(std::ceil((result.duration - start) / interval - 0.01), 0.0));
    for (std::size_t frame = 0; frame <= last; ++frame) {
      const double time = std::min(start + static_cast<double>(frame) * interval, result.duration);
      add_frame(pose_at(from_, &clip, time - shift), pose_at(onto_, &model, time), time, result);
    }
    for (const Channel& channel : model.channels)
      if (source_[channel.node] == no_node && channel.path != Channel::Path::weights)
        result.channels.push_back(channel);
    for (const Channel& channel : clip.channels)
      if (channel.path == Channel::Path::weights) add_weights(channel, shift, result);
    return result;
  }

  /// So that the comparison misses them.
  void add_lost_bones(Character& character) const {
    Skin& skin = character.skins.emplace_back();
    for (const std::size_t i : lost_) {
      skin.joints.push_back(character.nodes.size());
      skin.inverse_binds.emplace_back();
      character.nodes.push_back({{from_.label(i)}});
    }
    character.sort_nodes();
  }

 private:
  static constexpr double most_frames = 20'000;

  static bool is_skinned_mesh(const Character& character, std::size_t node) {
    return std::any_of(character.surfaces.begin(), character.surfaces.end(),
                       [&](const Surface& surface) { return surface.node == node; });
  }

  void align(const Pose& own, const Pose& due) {
    for (std::size_t i = 0; i < source_.size(); ++i)
      if (source_[i] != no_node && !own.world[source_[i]].is_singular() && !due.world[i].is_singular())
        correction_[i].axes = (own.world[source_[i]].inverse() * due.world[i]).axes;
  }

  void add_frame(const Pose& own, const Pose& due, double time, Animation& result) const {
    std::vector<Affine> world(onto_.nodes.size());
    auto channel = result.channels.begin();
    const auto add = [&](std::initializer_list<double> values) {
      channel->times.push_back(static_cast<float>(time));
      for (const double value : values) channel->values.push_back(static_cast<float>(value));
      ++channel;
    };
    for (const std::size_t i : onto_.order) {
      const Affine above = parent_of(onto_, i) == no_node ? Affine{} : world[parent_of(onto_, i)];
      world[i] = source_[i] != no_node ? own.world[source_[i]] * correction_[i] : above * Affine::of(due.local[i]);
      if (source_[i] == no_node) continue;
      const auto [place, turn, scale] = above.is_singular() ? due.local[i] : (above.inverse() * world[i]).decomposed();
      add({place.x, place.y, place.z});
      add({turn.x, turn.y, turn.z, turn.w});
      add({scale.x, scale.y, scale.z});
    }
  }

  /// Each node of the other side takes the weights of the targets that it has by name.
  void add_weights(const Channel& channel, double shift, Animation& result) const {
    const std::vector<std::string>& names = from_.nodes[channel.node].morph_names;
    const auto node = std::find_if(onto_.order.begin(), onto_.order.end(), [&](std::size_t i) {
      return !onto_.nodes[i].morph_names.empty() && onto_.mesh_label(i) == from_.mesh_label(channel.node);
    });
    if (node == onto_.order.end()) return;
    const Node& face = onto_.nodes[*node];
    Channel weights{
        *node, channel.path,
        channel.interpolation == Channel::Interpolation::step ? channel.interpolation : Channel::Interpolation::linear};
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
      weights.times.push_back(static_cast<float>(channel.times[key] + shift));
      for (const std::string& target : face.morph_names) {
        const auto own = static_cast<std::size_t>(std::find(names.begin(), names.end(), target) - names.begin());
        weights.values.push_back(own < std::min(names.size(), channel.width()) ? channel.key(key)[own] : 0);
      }
    }
    result.channels.push_back(std::move(weights));
  }

  const Character& from_;
  const Character& onto_;
  std::vector<std::size_t> source_;  ///< by node of `onto`
  std::vector<Affine> correction_;
  std::vector<std::size_t> lost_;
  bool is_aligned_ = false;
};

}  // namespace

std::pair<Character, Character> on_common_ground(const Character& before, const Character& after) {
  constexpr double most_of_frame = 0.95;
  Character then = without_meshes(after);
  then.animations.clear();
  Rebaker rebaker(before, after);
  // The new side is rebaked too, so that both have the same tracks and their figures can be compared.
  Character now = without_meshes(after);
  Rebaker onto_itself(after, after);
  std::vector<bool> is_taken(after.animations.size());
  for (const Animation& clip : before.animations) {
    const bool are_lone = before.animations.size() == 1 && after.animations.size() == 1;
    const auto find = [&](auto fits) {
      return std::find_if(after.animations.begin(), after.animations.end(), [&](const Animation& other) {
        return !is_taken[static_cast<std::size_t>(&other - after.animations.data())] && fits(other.name);
      });
    };
    auto model = find([&](const std::string& name) { return are_lone || name == clip.name; });
    if (model == after.animations.end())
      model = find([&](const std::string& name) { return is_same_clip(clip.name, name); });
    if (model == after.animations.end()) {
      then.animations.push_back({clip.name});
      then.goes_by_file_name = false;
      continue;
    }
    is_taken[static_cast<std::size_t>(model - after.animations.begin())] = true;
    // An FBX counts from its take's start, and a glTF often from the frame before its first key.
    const double shift = first_key_of(*model) - first_key_of(clip);
    const bool is_shifted =
        std::abs(clip.duration + shift - model->duration) < std::abs(clip.duration - model->duration);
    double own_length = std::max(clip.duration + (is_shifted ? shift : 0), 0.0);
    double due_length = model->duration;
    // Exporters differ on whether a last part of a frame counts, and on whether a pose is one frame or two.
    const bool are_poses = !has_motion(clip) && !has_motion(*model);
    if (are_poses || std::abs(own_length - due_length) < most_of_frame * model->key_interval())
      own_length = due_length = std::min(own_length, due_length);
    then.animations.push_back(rebaker.rebaked(clip, *model, is_shifted ? shift : 0, own_length));
    now.animations[static_cast<std::size_t>(model - after.animations.begin())] =
        onto_itself.rebaked(*model, *model, 0, due_length);
  }
  rebaker.add_lost_bones(then);
  now.goes_by_file_name = then.goes_by_file_name;
  return {std::move(then), std::move(now)};
}

}  // namespace animaudit::skin
