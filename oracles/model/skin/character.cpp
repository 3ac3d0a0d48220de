#include "oracles/model/skin/character.hpp"

#include <algorithm>

#include "oracles/model/motion/key_search.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::skin {
namespace {

/// The shares of two rotation keys on the short arc between them.
std::pair<double, double> slerp_shares(const float* a, const float* b, double u) {
  double cosine = 0;
  for (std::size_t i = 0; i < 4; ++i) cosine += static_cast<double>(a[i]) * b[i];
  const double sign = cosine < 0 ? -1 : 1;
  if (!(std::abs(cosine) < 0.9995)) return {1 - u, sign * u};
  const double angle = std::acos(std::abs(cosine));
  return {std::sin((1 - u) * angle) / std::sin(angle), sign * std::sin(u * angle) / std::sin(angle)};
}

/// A channel's value at some time, as a weighted sum of stored values.
class Sample {
 public:
  /// A value has `width` numbers.
  [[gnu::always_inline]] Sample(const Channel& channel, double time, std::size_t width) : width_(width) {
    using Interpolation = Channel::Interpolation;
    const auto& times = channel.times;
    const bool is_cubic = channel.interpolation == Interpolation::cubic;
    // A time that was worked out from a rate must not fall just short of its key.
    const std::size_t after = motion::first_key_after<float>(times, time * (1 + 2e-7));
    const std::size_t key = after - (after > 0 ? 1 : 0);
    key_ = &channel.values[width * (is_cubic ? 3 * key + 1 : key)];
    if (after == 0 || after == times.size() || time <= times[key] * (1 + 2e-7)) return;
    interpolation_ = channel.interpolation;
    const double span = static_cast<double>(times[after]) - times[key];
    const double u = (time - times[key]) / span;
    if (is_cubic) {
      shares_ = {2 * u * u * u - 3 * u * u + 1, 3 * u * u - 2 * u * u * u};
      slope_shares_ = {span * (u * u * u - 2 * u * u + u), span * (u * u * u - u * u)};
    } else if (interpolation_ != Interpolation::step) {
      shares_ = channel.path == Channel::Path::rotation ? slerp_shares(key_, key_ + width, u) : std::pair(1 - u, u);
    }
  }

  [[gnu::always_inline]] double operator[](std::size_t i) const {
    if (interpolation_ == Channel::Interpolation::step) return key_[i];
    if (interpolation_ != Channel::Interpolation::cubic)
      return shares_.first * key_[i] + shares_.second * key_[width_ + i];
    return shares_.first * key_[i] + slope_shares_.first * key_[width_ + i] + shares_.second * key_[3 * width_ + i] +
           slope_shares_.second * key_[2 * width_ + i];
  }

 private:
  std::size_t width_;
  const float* key_ = nullptr;  ///< the last one that has been reached
  Channel::Interpolation interpolation_ = Channel::Interpolation::step;
  std::pair<double, double> shares_;  ///< of that key and the next
  std::pair<double, double> slope_shares_;
};

std::vector<double> morph_weights_of(const Character& character, const Surface& surface, const Pose& pose) {
  if (!surface.morphs_follow_pose)
    return pose.morph_weights.contains(surface.node) ? pose.morph_weights.at(surface.node)
                                                     : character.nodes[surface.node].morph_weights;
  std::vector<double> weights;
  for (const std::size_t joint : std::span(character.skins[surface.skin].joints).subspan(1)) {
    const Affine turn = Affine::of({.rotation = pose.local[joint].rotation});
    for (std::size_t i = 0; i < 9; ++i) weights.push_back(turn.axes[i % 3][i / 3] - (i % 4 == 0 ? 1 : 0));
  }
  return weights;
}

std::span<const float> busiest_times(const Animation& animation) {
  std::span<const float> busiest;
  for (const Channel& channel : animation.channels)
    if (channel.times.size() > busiest.size()) busiest = channel.times;
  return busiest;
}

double natural_interval(const Animation& animation) {
  constexpr double sparse = 1.0 / 19;
  constexpr double densest = 1.0 / 480;
  const std::span<const float> times = busiest_times(animation);
  std::vector<double> steps;
  steps.reserve(times.size());
  for (std::size_t i = 1; i < times.size(); ++i) steps.push_back(static_cast<double>(times[i]) - times[i - 1]);
  const double step = steps.size() < 2 ? 1 : std::max(motion::percentile(steps, 25), densest);
  const double rate = 1 / step;
  return step > sparse ? 1.0 / 30 : std::abs(rate - std::round(rate)) < 0.02 ? 1 / std::round(rate) : step;
}

}  // namespace

bool Surface::has_whole_weights() const {
  return (positions.empty() || influences <= weights.size()) && weights.size() == influences * vertex_count() &&
         joints.size() == weights.size() &&
         std::none_of(joints.begin(), joints.end(), [](float joint) { return joint < 0; });
}

void Channel::evaluate(double time, std::span<double> out) const {
  const Sample sample(*this, time, out.size());
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = sample[i];
}

std::vector<double> Channel::at(double time) const {
  std::vector<double> value(width());
  evaluate(time, value);
  return value;
}

void apply(const Channel& channel, double time, Trs& trs) {
  if (channel.path == Channel::Path::rotation) {
    const Sample turn(channel, time, 4);
    trs.rotation = normalised({turn[3], turn[0], turn[1], turn[2]});
    return;
  }
  const Sample v(channel, time, 3);
  (channel.path == Channel::Path::translation ? trs.translation : trs.scale) = {v[0], v[1], v[2]};
}

double Animation::key_interval() const {
  // A time in the file is no reason to spend memory, so frames follow the count of keys.
  constexpr double free_frames = 18'000;
  constexpr double frames_a_key = 30;
  const auto keys = static_cast<double>(busiest_times(*this).size());
  return std::max(natural_interval(*this), duration / (free_frames + frames_a_key * keys));
}

std::vector<std::size_t> Character::sort_nodes() {
  std::vector<std::vector<std::size_t>> children(nodes.size());
  std::vector<std::size_t> pending;
  for (std::size_t i = nodes.size(); i-- > 0;)
    if (const auto parent = static_cast<std::size_t>(nodes[i].parent);
        nodes[i].parent == motion::no_parent || parent < nodes.size())
      (nodes[i].parent == motion::no_parent ? pending : children[parent]).push_back(i);
  std::vector<bool> is_placed(nodes.size());
  for (order.clear(); !pending.empty();) {
    const std::size_t next = order.emplace_back(pending.back());
    pending.pop_back();
    is_placed[next] = true;
    pending.insert(pending.end(), children[next].begin(), children[next].end());
  }
  for (std::size_t i = 0; i < nodes.size(); ++i)
    if (!is_placed[i]) pending.push_back(i);
  return pending;
}

std::string Character::mesh_label(std::size_t node) const {
  for (std::size_t at = node; at < nodes.size(); at = static_cast<std::size_t>(nodes[at].parent))
    if (!nodes[at].name.empty()) return nodes[at].name;
  return label(node);
}

std::string Character::morph_label(std::size_t node, std::size_t target) const {
  const std::vector<std::string>& names = nodes[node].morph_names;
  return target < names.size() && !names[target].empty() ? names[target] : "#" + std::to_string(target);
}

Pose pose_at(const Character& character, const Animation* animation, double time) {
  Pose pose{.world = std::vector<Affine>(character.nodes.size())};
  for (const Node& node : character.nodes) pose.local.push_back(node.rest);
  for (const Channel& channel : animation != nullptr ? std::span(animation->channels) : std::span<const Channel>{}) {
    if (channel.path == Channel::Path::weights) {
      channel.evaluate(time, pose.morph_weights[channel.node] = std::vector<double>(channel.width()));
    } else {
      apply(channel, time, pose.local[channel.node]);
    }
  }
  for (const std::size_t i : character.order) {
    const int parent = character.nodes[i].parent;
    pose.world[i] = parent == motion::no_parent
                        ? Affine::of(pose.local[i])
                        : pose.world[static_cast<std::size_t>(parent)] * Affine::of(pose.local[i]);
  }
  return pose;
}

Surface one_hot(Surface surface) {
  for (std::size_t first = 0; first < surface.weights.size(); first += surface.influences) {
    std::size_t best = first;
    for (std::size_t i = first; i < first + surface.influences; ++i)
      if (std::pair(surface.weights[i], -surface.joints[i]) > std::pair(surface.weights[best], -surface.joints[best]))
        best = i;
    for (std::size_t i = first; i < first + surface.influences; ++i) surface.weights[i] = i == best ? 1 : 0;
  }
  return surface;
}

std::vector<float> morphed(const Character& character, const Surface& surface, const Pose& pose) {
  std::vector<float> positions = surface.positions;
  const std::vector<double> weights = morph_weights_of(character, surface, pose);
  for (std::size_t m = 0; m < std::min(weights.size(), surface.morphs.size()); ++m)
    for (std::size_t i = 0; weights[m] != 0 && i < surface.morphs[m].size(); ++i)
      positions[i] += static_cast<float>(weights[m]) * surface.morphs[m][i];
  return positions;
}

std::vector<Vec3> skinned(const Character& character, const Surface& surface, const Pose& pose) {
  const Skin& skin = character.skins[surface.skin];
  std::vector<Affine> palette;
  palette.reserve(skin.joints.size());
  for (std::size_t j = 0; j < skin.joints.size(); ++j)
    palette.push_back(pose.world[skin.joints[j]] * skin.inverse_binds[j]);
  const std::vector<float> shaped = morphed(character, surface, pose);
  std::vector<Vec3> positions(surface.vertex_count());
  for (std::size_t i = 0; i < surface.weights.size(); ++i) {
    const std::size_t v = i / surface.influences;
    if (surface.weights[i] != 0 && surface.joints[i] < static_cast<float>(palette.size()))
      positions[v] = positions[v] + palette[static_cast<std::size_t>(surface.joints[i])] *
                                        Vec3{shaped[3 * v], shaped[3 * v + 1], shaped[3 * v + 2]} * surface.weights[i];
  }
  return positions;
}

double poses_in(const Character& character, const Animation& animation) {
  return (animation.duration / natural_interval(animation) + 2) * static_cast<double>(character.nodes.size() + 1);
}

}  // namespace animaudit::skin
