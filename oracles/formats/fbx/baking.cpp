#include "oracles/formats/fbx/baking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "oracles/formats/fbx/player.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/rig.hpp"

namespace animaudit::fbx {
namespace {

using skin::Channel;
using Curves = std::vector<const Curve*>;

/// What no float can hold becomes infinite, which the rules report.
float narrowed(double value) {
  return std::abs(value) > std::numeric_limits<float>::max() ? HUGE_VALF : static_cast<float>(value);
}

/// A channel that never changes keeps one key.
void shorten(Channel& channel) {
  const std::size_t width = channel.width();
  if (!std::equal(channel.values.begin() + static_cast<std::ptrdiff_t>(width), channel.values.end(),
                  channel.values.begin()))
    return;
  channel.times = {channel.times.front()};
  channel.values.resize(width);
  channel.values.shrink_to_fit();
}

/// Vertices with neither a weight nor a face show nothing. Each becomes a copy of a drawn vertex, so that the mesh's
/// own node need not be a joint.
void hide_loose_vertices(skin::Surface& surface, skin::Skin& skin) {
  if (surface.triangles.empty()) return;
  skin.joints.pop_back();
  skin.inverse_binds.pop_back();
  const auto copy_drawn = [&](std::vector<float>& values, std::size_t width, std::size_t to) {
    for (std::size_t i = 0; i < width; ++i) values[to * width + i] = values[surface.triangles.front() * width + i];
  };
  for (std::size_t v = 0; v < surface.vertex_count(); ++v) {
    if (static_cast<std::size_t>(surface.joints[v * surface.influences]) != skin.joints.size()) continue;
    copy_drawn(surface.positions, 3, v);
    copy_drawn(surface.joints, surface.influences, v);
    copy_drawn(surface.weights, surface.influences, v);
  }
}

class Baker {
 public:
  Baker(const Scene& scene, const io::Limits& limits)
      : scene_(scene), poses_left_(static_cast<double>(limits.joint_poses)), unit_(scene.document.metres_per_unit) {
    const Document& document = scene.document;
    upright_ =
        inverse(skin::Affine{{cross(document.up, document.ahead), document.up, document.ahead}}.decomposed().rotation);
  }

  skin::Character bake() && {
    const Player rest(scene_, nullptr);
    character_.order = scene_.order;
    character_.properties = {{"unit", text::figure(unit_, 6) + " m"}, {"axes", axes_in_words(scene_.document)}};
    for (std::size_t i = 0; i < scene_.nodes.size(); ++i)
      character_.nodes.push_back({{.name = scene_.nodes[i].object->name,
                                   .parent = scene_.nodes[i].parent,
                                   .rest = local(rest, i, 0),
                                   .place = scene_.document.place_of(*scene_.nodes[i].object->record)}});
    for (const Mesh& mesh : scene_.meshes) add_mesh(mesh, rest);
    add_loose_bones();
    for (const Take& take : scene_.takes)
      if (take.key_range()) add_clip(take);
    choose_main_clip();
    return std::move(character_);
  }

 private:
  /// Mixamo's clip comes with whatever takes the uploaded character had.
  void choose_main_clip() {
    std::vector<skin::Animation>& clips = character_.animations;
    // Props are often exported with keys that hold still.
    if (clips.size() == 1 && character_.skins.empty() && !skin::has_motion(clips.front())) clips.clear();
    const auto others = std::stable_partition(clips.begin(), clips.end(),
                                              [](const skin::Animation& clip) { return clip.name == "mixamo.com"; });
    character_.goes_by_file_name = clips.size() == 1 || others - clips.begin() == 1;
  }

  [[gnu::flatten]] skin::Trs local(const Player& player, std::size_t node, double time) const {
    skin::Trs trs = player.plain_local(node, time);
    trs.translation = trs.translation * unit_;
    if (scene_.nodes[node].parent != motion::no_parent) return trs;
    return {rotate(upright_, trs.translation), upright_ * trs.rotation, trs.scale};
  }

  void add_mesh(const Mesh& mesh, const Player& rest) {
    skin::Surface surface = mesh.surface;
    const auto scale = [&](std::vector<float>& values) {
      for (float& value : values) value *= static_cast<float>(unit_);
    };
    scale(surface.positions);
    std::for_each(surface.morphs.begin(), surface.morphs.end(), scale);
    character_.nodes[surface.node].morph_names = mesh.target_names;
    character_.nodes[surface.node].morph_weights = rest.morph_weights(mesh, 0);
    if (surface.influences == 0) {
      character_.props.push_back({std::exchange(surface.node, 0), character_.rigid_meshes.size()});
      character_.rigid_meshes.push_back(std::move(surface));
      return;
    }
    surface.skin = character_.skins.size();
    skin::Skin& skin = character_.skins.emplace_back(mesh.skin);
    for (skin::Affine& bind : skin.inverse_binds) bind.origin = bind.origin * unit_;
    if (mesh.has_own_joint && mesh.unweighted == 0) hide_loose_vertices(surface, skin);
    character_.surfaces.push_back(std::move(surface));
  }

  /// A file of clips has bones and no skin.
  void add_loose_bones() {
    if (!character_.skins.empty()) return;
    skin::Skin skin;
    for (std::size_t i = 0; i < scene_.nodes.size(); ++i)
      if (scene_.nodes[i].is_bone()) skin.joints.push_back(i);
    skin.inverse_binds.resize(skin.joints.size());
    if (!skin.joints.empty()) character_.skins.push_back(std::move(skin));
  }

  /// Captures are often keyed more densely than the scene's rate says.
  double rate_of(const Take& take) const {
    constexpr std::size_t fewest_keys = 8;
    constexpr double densest = 480;
    const Curve* busiest = nullptr;
    for (const Layer& layer : take.layers)
      for (const auto& [target, keys] : layer.keys)
        for (const Curve& curve : keys.curves)
          if (curve.keys.size() > (busiest != nullptr ? busiest->keys.size() : fewest_keys)) busiest = &curve;
    const double own = scene_.document.frame_rate;
    if (busiest == nullptr) return own;
    const auto& keys = busiest->keys;
    std::vector<double> steps;
    for (std::size_t i = 1; i < keys.size(); ++i) steps.push_back(keys[i].time - keys[i - 1].time);
    std::sort(steps.begin(), steps.end());
    const double usual = steps[steps.size() / 2];
    const auto even = static_cast<double>(
        std::count_if(steps.begin(), steps.end(), [&](double step) { return std::abs(step - usual) < 0.01 * usual; }));
    // Keys at one pace are the clip's true frames. Exporters also add keys between frames where a bone turns fast,
    // and those cover little of the time.
    constexpr double slowest = 20;
    constexpr double most_of_time = 0.9;
    const double span = keys.back().time - keys.front().time;
    if (even == 0 || even * usual < most_of_time * span) return own;
    const bool is_all_even = even == static_cast<double>(steps.size());
    const double rate = is_all_even ? even / span : 1 / usual;
    return rate >= (is_all_even ? slowest : own) ? std::min(rate, densest) : own;
  }

  /// A frame's time, or only the start where nothing changes.
  std::span<const double> moments_for(const Curves& curves, const std::vector<double>& times, std::size_t cost = 1) {
    const std::span<const double> moments = std::span(times).first(curves.empty() ? 1 : times.size());
    spend(static_cast<double>(moments.size() * cost));
    return moments;
  }

  void spend(double poses) {
    poses_left_ -= poses;
    if (!(poses_left_ >= 0))
      throw io::ReadError(io::Fault::limit, "has more poses in its takes than the limit `joint_poses`");
  }

  /// `keys` is null for a property that only follows from others, as a translation does from a turn about a pivot.
  Channel channel_for(std::size_t node, Channel::Path path, const Record* keys, const Curves& curves,
                      std::span<const double> moments) const {
    const bool is_stepped = !curves.empty() && std::all_of(curves.begin(), curves.end(),
                                                           [](const Curve* curve) { return curve->is_stepped(); });
    return {node,
            path,
            is_stepped ? Channel::Interpolation::step : Channel::Interpolation::linear,
            {moments.begin(), moments.end()},
            {},
            scene_.document.place_of(keys != nullptr ? *keys : *scene_.nodes[node].object->record)};
  }

  void bake_node(const Player& player, std::size_t node, const std::vector<double>& times, skin::Animation& clip) {
    const Model& own = scene_.nodes[node];
    Curves curves = player.node(node).changing_curves();
    bool is_keyed = player.node(node).is_keyed();
    if (own.inherit == Model::Inherit::without_scale && own.parent != motion::no_parent) {
      const Driven& above = player.node(static_cast<std::size_t>(own.parent)).scale();
      for (const Curve* curve : above.changing_curves()) curves.push_back(curve);
      is_keyed |= above.is_keyed();
    }
    if (!is_keyed) return;
    const std::span<const double> moments = moments_for(curves, times);
    const NodePlayer& keyed = player.node(node);
    std::array channels{channel_for(node, Channel::Path::translation, keyed.position().record(), curves, moments),
                        channel_for(node, Channel::Path::rotation, keyed.turn().record(), curves, moments),
                        channel_for(node, Channel::Path::scale, keyed.scale().record(), curves, moments)};
    for (Channel& channel : channels)
      channel.values.resize((channel.path == Channel::Path::rotation ? 4 : 3) * moments.size());
    for (std::size_t key = 0; key < moments.size(); ++key) {
      const auto [place, turn, scale] = local(player, node, moments[key]);
      const auto store = [key](Channel& channel, auto... values) {
        float* to = &channel.values[key * sizeof...(values)];
        ((*to++ = narrowed(values)), ...);
      };
      store(channels[0], place.x, place.y, place.z);
      store(channels[1], turn.x, turn.y, turn.z, turn.w);
      store(channels[2], scale.x, scale.y, scale.z);
    }
    const skin::Trs& rest = character_.nodes[node].rest;
    for (Channel& channel : channels) {
      shorten(channel);
      skin::Trs held = rest;
      apply(channel, 0, held);
      // Exporters key all three whether or not they leave the rest pose.
      constexpr double rounding = 1e-6;
      const bool says_nothing =
          channel.times.size() == 1 && channel.path != Channel::Path::rotation &&
          length(held.translation - rest.translation) + length(held.scale - rest.scale) < rounding;
      if (!says_nothing) clip.channels.push_back(std::move(channel));
    }
  }

  void bake_morphs(const Player& player, const Mesh& mesh, const std::vector<double>& times, skin::Animation& clip) {
    Curves curves;
    const Record* keys = nullptr;
    for (const Slider& slider : mesh.sliders) {
      const Driven percent = player.slider(slider);
      if (keys == nullptr) keys = percent.record();
      for (const Curve* curve : percent.changing_curves()) curves.push_back(curve);
    }
    if (keys == nullptr || mesh.target_names.empty()) return;
    const std::span<const double> moments = moments_for(curves, times, mesh.target_names.size());
    Channel& channel =
        clip.channels.emplace_back(channel_for(mesh.surface.node, Channel::Path::weights, keys, curves, moments));
    for (const double time : moments)
      for (const double weight : player.morph_weights(mesh, time)) channel.values.push_back(narrowed(weight));
    shorten(channel);
  }

  void add_clip(const Take& take) {
    const double rate = rate_of(take);
    constexpr double least_share_of_frame = 0.01;
    const double steps = std::ceil(take.duration() * rate - least_share_of_frame);
    spend(steps * static_cast<double>(scene_.nodes.size() + 1) / 2);
    std::vector<double> times(static_cast<std::size_t>(std::max(steps, 0.0)) + 1);
    for (std::size_t frame = 0; frame < times.size(); ++frame)
      times[frame] = std::min(static_cast<double>(frame) / rate, take.duration());
    const Player player(scene_, &take);
    skin::Animation clip{.name = take.name, .duration = static_cast<float>(times.back())};
    for (std::size_t node = 0; node < scene_.nodes.size(); ++node) bake_node(player, node, times, clip);
    for (const Mesh& mesh : scene_.meshes) bake_morphs(player, mesh, times, clip);
    if (!clip.channels.empty()) character_.animations.push_back(std::move(clip));
  }

  const Scene& scene_;
  double poses_left_;
  double unit_;
  motion::Quat upright_;
  skin::Character character_;
};

}  // namespace

skin::Character bake(const Scene& scene, const io::Limits& limits) { return Baker(scene, limits).bake(); }

std::string axes_in_words(const Document& document) {
  const auto words = [](Vec3 way) {
    return fmt::format("{}{}", way.x + way.y + way.z < 0 ? '-' : '+', way.x != 0 ? 'X' : way.y != 0 ? 'Y' : 'Z');
  };
  return fmt::format("{} up, {} ahead", words(document.up), words(document.ahead));
}

}  // namespace animaudit::fbx
