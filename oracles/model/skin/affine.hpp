#pragma once

// Affine transforms in three dimensions.

#include <array>

#include "oracles/model/motion/geometry.hpp"

namespace animaudit::skin {

using motion::normalised;
using motion::Quat;
using motion::Trs;
using motion::Vec3;

struct Affine {
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 origin;

  static Affine of(const Trs& trs) {
    return {{rotate(trs.rotation, {trs.scale.x, 0, 0}), rotate(trs.rotation, {0, trs.scale.y, 0}),
             rotate(trs.rotation, {0, 0, trs.scale.z})},
            trs.translation};
  }

  bool operator==(const Affine&) const = default;
  Vec3 turn(Vec3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  Vec3 operator*(Vec3 point) const { return turn(point) + origin; }
  Affine operator*(const Affine& inner) const {
    return {{turn(inner.axes[0]), turn(inner.axes[1]), turn(inner.axes[2])}, *this * inner.origin};
  }
  double determinant() const { return dot(axes[0], cross(axes[1], axes[2])); }

  /// Also true for NaN.
  bool is_singular() const {
    return !(std::abs(determinant()) > 1e-7 * length(axes[0]) * length(axes[1]) * length(axes[2])) ||
           !is_finite(origin);
  }

  Affine inverse() const {
    Affine result;
    for (std::size_t row = 0; row < 3; ++row)
      for (std::size_t column = 0; column < 3; ++column)
        result.axes[column][row] = cross(axes[(row + 1) % 3], axes[(row + 2) % 3])[column] / determinant();
    result.origin = result.turn(origin) * -1;
    return result;
  }

  /// Any shear is lost.
  Trs decomposed() const;
};

inline Trs Affine::decomposed() const {
  Trs trs{origin, {}, {std::copysign(length(axes[0]), determinant()), length(axes[1]), length(axes[2])}};
  if (is_singular()) return trs;
  const Vec3 x = axes[0] * (1 / trs.scale.x);
  const Vec3 y = axes[1] * (1 / trs.scale.y);
  const Vec3 z = axes[2] * (1 / trs.scale.z);
  // Each row is the quaternion times one of its components, and the longest is the most exact.
  for (const Quat row : {Quat{1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                         Quat{y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                         Quat{z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
                         Quat{x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}})
    if (length(row) > length(trs.rotation)) trs.rotation = row;
  trs.rotation = normalised(trs.rotation);
  return trs;
}

}  // namespace animaudit::skin
