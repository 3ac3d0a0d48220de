#include "oracles/formats/rive/playback.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace animaudit::rive {
namespace {

constexpr double turn = 2 * std::numbers::pi;

double bezier(double t, double p0, double p1, double p2, double p3) {
  const double u = 1 - t;
  return u * u * u * p0 + 3 * u * t * (u * p1 + t * p2) + t * t * t * p3;
}

/// Where along the curve the time is `fraction`.
double bezier_parameter(const Object& cubic, double fraction) {
  const double x1 = cubic.number(Key::CubicInterpolator_x1);
  const double x2 = cubic.number(Key::CubicInterpolator_x2);
  double low = 0;
  double high = 1;
  for (int step = 0; step < 30; ++step) {
    const double middle = (low + high) / 2;
    (bezier(middle, 0, x1, x2, 1) < fraction ? low : high) = middle;
  }
  return (low + high) / 2;
}

double elastic(const Object& easing, double fraction) {
  const double amplitude = easing.number(Key::ElasticInterpolator_amplitude);
  const double stored_period = easing.number(Key::ElasticInterpolator_period);
  const double period = stored_period == 0 ? 0.5 : stored_period;
  const double phase = amplitude < 1 ? period / 4 : period / turn * std::asin(1 / amplitude);
  const auto wave = [&](double u) {
    const double size = amplitude < 1 && u < phase ? amplitude * u / phase + 1 - u / phase : amplitude;
    return size * std::exp2(-10 * u) * std::sin((u - phase) * turn / period);
  };
  switch (easing.whole(Key::ElasticInterpolator_easingValue)) {
    case 0: return -wave(1 - fraction);
    case 1: return 1 + wave(fraction);
    case 2: return fraction < 0.5 ? -wave(1 - 2 * fraction) / 2 : 1 + wave(2 * fraction - 1) / 2;
    default: return fraction;
  }
}

double eased(const Object* interpolator, double fraction) {
  if (is_a(interpolator, Type::ElasticInterpolator)) return elastic(*interpolator, fraction);
  if (!is_a(interpolator, Type::CubicEaseInterpolator)) return fraction;
  return bezier(bezier_parameter(*interpolator, fraction), 0, interpolator->number(Key::CubicInterpolator_y1),
                interpolator->number(Key::CubicInterpolator_y2), 1);
}

double blend_colours(double from, double to, double factor) {
  double colour = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto channel = [&](double value) {
      return static_cast<double>((static_cast<std::uint32_t>(value) >> shift) & 0xFFU);
    };
    const double mixed = channel(from) + (channel(to) - channel(from)) * factor;
    colour += std::round(std::isfinite(mixed) ? std::clamp(mixed, 0.0, 255.0) : 0) * static_cast<double>(1U << shift);
  }
  return colour;
}

/// By bisection, as the runtime does it, so that keyframes out of order play as they do there.
std::size_t first_at_or_after(const Track& track, double frame) {
  std::size_t low = 0;
  std::size_t high = track.keyframes.size();
  if (frame > track.keyframes.back().frame) return high;
  while (low < high) {
    const std::size_t middle = (low + high - 1) / 2;
    if (track.keyframes[middle].frame == frame) return middle;
    if (track.keyframes[middle].frame < frame) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

double value_of(const Keyframe& keyframe) {
  switch (keyframe.object->type) {
    case Type::KeyFrameDouble: return keyframe.object->number(Key::KeyFrameDouble_value);
    case Type::KeyFrameColor: return keyframe.object->number(Key::KeyFrameColor_value);
    case Type::KeyFrameBool: return keyframe.object->number(Key::KeyFrameBool_value);
    case Type::KeyFrameId: return keyframe.object->number(Key::KeyFrameId_value);
    case Type::KeyFrameUint: return keyframe.object->number(Key::KeyFrameUint_value);
    case Type::KeyFrameInt: return keyframe.object->number(Key::KeyFrameInt_value);
    default: return 0;
  }
}

const Keyframe& keyframe_at(const Track& track, double frame) {
  const std::size_t next = first_at_or_after(track, frame);
  const bool is_on_it = next < track.keyframes.size() && track.keyframes[next].frame == frame;
  return track.keyframes[next == 0 || is_on_it ? next : next - 1];
}

double value_at(const Track& track, double frame) {
  const Keyframe& from = keyframe_at(track, frame);
  const Type type = from.object->type;
  const bool is_channel = type == Type::KeyFrameUint && !property_info(track.key)->owner;
  const double start = value_of(from);
  if ((type != Type::KeyFrameDouble && type != Type::KeyFrameColor && !is_channel) || frame <= from.frame ||
      &from == &track.keyframes.back() || from.object->whole(Key::InterpolatingKeyFrame_interpolationType) == 0)
    return start;

  const Keyframe& to = *std::next(&from);
  if (to.object->type != type || to.frame <= from.frame) return start;
  const double end = value_of(to);
  const double fraction = (frame - from.frame) / (to.frame - from.frame);
  if (type == Type::KeyFrameColor) return blend_colours(start, end, eased(from.interpolator, fraction));
  if (is_a(from.interpolator, Type::CubicValueInterpolator))
    return bezier(bezier_parameter(*from.interpolator, fraction), start,
                  from.interpolator->number(Key::CubicInterpolator_y1),
                  from.interpolator->number(Key::CubicInterpolator_y2), end);
  const double value = start + (end - start) * eased(from.interpolator, fraction);
  return is_channel ? std::round(value) : value;
}

double shown_frame(const Animation& animation, double frame) {
  if (!animation.object->flag(Key::LinearAnimation_quantize) || animation.fps() == 0) return frame;
  // In 32 bits, as the runtime does it: a whole frame can come out just under itself.
  const auto seconds = static_cast<float>(frame / animation.fps());
  const float frames = seconds * static_cast<float>(animation.fps());
  return std::floor(frames);
}

Matrix Matrix::operator*(const Matrix& inner) const {
  const auto& n = inner.m;
  const auto [x, y] = apply(n[4], n[5]);
  return {{m[0] * n[0] + m[2] * n[1], m[1] * n[0] + m[3] * n[1], m[0] * n[2] + m[2] * n[3], m[1] * n[2] + m[3] * n[3],
           x, y}};
}

std::optional<Matrix> Matrix::inverse() const {
  const double area = m[0] * m[3] - m[1] * m[2];
  if (!std::isnormal(area)) return std::nullopt;
  return Matrix{{m[3] / area, -m[1] / area, -m[2] / area, m[0] / area, (m[2] * m[5] - m[3] * m[4]) / area,
                 (m[1] * m[4] - m[0] * m[5]) / area}};
}

bool is_keyed(const Artboard& artboard, std::uint32_t id, Key key) {
  return std::ranges::any_of(artboard.animations, [&](const Animation& animation) {
    return std::ranges::any_of(animation.tracks,
                               [&](const Track& track) { return track.target == id && track.key == key; });
  });
}

bool moves(Key key) {
  return key == Key::Node_x || key == Key::Node_y || key == Key::RootBone_x || key == Key::RootBone_y ||
         key == Key::TransformComponent_rotation || key == Key::TransformComponent_scaleX ||
         key == Key::TransformComponent_scaleY || key == Key::Bone_length;
}

std::optional<std::pair<Key, Key>> position_keys(const Object& component) {
  if (component.is(Type::Node)) return std::pair(Key::Node_x, Key::Node_y);
  if (component.is(Type::RootBone)) return std::pair(Key::RootBone_x, Key::RootBone_y);
  return std::nullopt;
}

Pose::Pose(const Artboard& artboard, const Animation& animation, double frame) : Pose(artboard) {
  apply(animation, frame);
}

void Pose::apply(const Animation& animation, double frame, double mix) {
  const double shown = shown_frame(animation, frame);
  for (const Track& track : animation.tracks) {
    const double played = value_at(track, shown);
    const bool is_mixed = mix < 1 && track.keyframes.front().object->type == Type::KeyFrameDouble;
    keyed_[{track.target, track.key}] = is_mixed ? std::lerp(value(track.target, track.key), played, mix) : played;
  }
  std::ranges::fill(worlds_, std::nullopt);
}

void Pose::set(std::uint32_t id, Key key, double value) {
  keyed_[{id, key}] = value;
  std::ranges::fill(worlds_, std::nullopt);
}

double Pose::value(std::uint32_t id, Key key) const {
  const auto keyed = keyed_.find({id, key});
  return keyed != keyed_.end() ? keyed->second : artboard_.components[id]->number(key);
}

Matrix Pose::local(std::uint32_t id) const {
  const double rotation = value(id, Key::TransformComponent_rotation);
  const double sx = value(id, Key::TransformComponent_scaleX);
  const double sy = value(id, Key::TransformComponent_scaleY);
  Matrix matrix{
      {std::cos(rotation) * sx, std::sin(rotation) * sx, -std::sin(rotation) * sy, std::cos(rotation) * sy, 0, 0}};
  if (const auto keys = position_keys(*artboard_.components[id])) {
    matrix.m[4] = value(id, keys->first);
    matrix.m[5] = value(id, keys->second);
  } else if (const std::uint32_t parent = artboard_.parent_of(id); artboard_.components[parent]->is(Type::Bone)) {
    matrix.m[4] = value(parent, Key::Bone_length);
  }
  return matrix;
}

Matrix Pose::world(std::uint32_t id) const {
  std::vector<std::uint32_t> chain;
  for (; id != 0 && !worlds_[id] && artboard_.components[id]->is(Type::TransformComponent);
       id = artboard_.parent_of(id))
    chain.push_back(id);
  Matrix matrix = worlds_[id].value_or(Matrix{});
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) worlds_[*link] = matrix = matrix * local(*link);
  return matrix;
}

}  // namespace animaudit::rive
