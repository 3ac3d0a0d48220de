#pragma once

#include <array>
#include <map>

#include "oracles/formats/rive/scene.hpp"

// What an animation makes of an artboard at one time.
namespace animaudit::rive {

/// A keyframe's value: a number, a colour as 0xAARRGGBB, 0 or 1, or an id. Text and callbacks give 0.
double value_of(const Keyframe& keyframe);

/// What a track plays at a frame, which may be fractional. A scripted interpolator counts as linear.
double value_at(const Track& track, double frame);
/// The keyframe that holds at a frame, for values that do not blend.
const Keyframe& keyframe_at(const Track& track, double frame);

/// The frame that an animation shows when asked for `frame`; they differ if it is quantised.
double shown_frame(const Animation& animation, double frame);

/// [xx, xy, yx, yy, tx, ty]: a point goes to (xx·x + yx·y + tx, xy·x + yy·y + ty).
struct Matrix {
  std::array<double, 6> m{1, 0, 0, 1, 0, 0};

  Matrix operator*(const Matrix& inner) const;
  std::array<double, 2> apply(double x, double y) const {
    return {m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]};
  }
  /// Nothing if it flattens the plane.
  std::optional<Matrix> inverse() const;
};

/// An artboard at rest, or with animations applied.
class Pose {
 public:
  /// By id and property, those that are not as they are stored.
  using Values = std::map<std::pair<std::uint32_t, Key>, double>;

  explicit Pose(const Artboard& artboard, Values values = {})
      : artboard_(artboard), keyed_(std::move(values)), worlds_(artboard.components.size()) {}
  Pose(const Artboard& artboard, const Animation& animation, double frame);

  /// Lays an animation over it. With a `mix` under 1, a number goes only that share of the way.
  void apply(const Animation& animation, double frame, double mix = 1);
  void set(std::uint32_t id, Key key, double value);

  const Values& values() const { return keyed_; }
  double value(std::uint32_t id, Key key) const;
  /// Of a TransformComponent, before constraints and layout.
  Matrix local(std::uint32_t id) const;
  Matrix world(std::uint32_t id) const;
  /// From the artboard into that node's own space. It changes nothing if the node is flat.
  Matrix into(std::uint32_t id) const { return world(id).inverse().value_or(Matrix{}); }

 private:
  const Artboard& artboard_;
  Values keyed_;
  mutable std::vector<std::optional<Matrix>> worlds_;
};

/// Whether any animation of the artboard keys the property.
bool is_keyed(const Artboard& artboard, std::uint32_t id, Key key);

/// Whether the property moves, turns or scales its component.
bool moves(Key key);

/// The keys of a component's x and y. A child bone has none: it sits at the tip of its parent.
std::optional<std::pair<Key, Key>> position_keys(const Object& component);

}  // namespace animaudit::rive
