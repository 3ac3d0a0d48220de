#pragma once

// Right-handed, acting on column vectors. Angles are degrees unless a name says otherwise.

#include <cmath>
#include <cstddef>
#include <numbers>

namespace animaudit::motion {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  double& operator[](std::size_t axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  double operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  bool operator==(const Vec3&) const = default;
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
[[gnu::always_inline]] inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
/// Of length 1, or 0 for no vector.
[[gnu::always_inline]] inline Vec3 direction_of(Vec3 a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : a;
}
inline bool is_finite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

/// Scalar first. As a rotation it has unit length, and its sign is free.
struct Quat {
  double w = 1;
  double x = 0;
  double y = 0;
  double z = 0;

  Vec3 vector() const { return {x, y, z}; }
  bool operator==(const Quat&) const = default;
};

[[gnu::always_inline]] inline Quat operator*(Quat a, Quat b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}
inline Quat inverse(Quat q) { return {q.w, -q.x, -q.y, -q.z}; }
inline double length(Quat q) { return std::sqrt(q.w * q.w + dot(q.vector(), q.vector())); }
inline Quat normalised(Quat q) {
  const double size = length(q);
  return {q.w / size, q.x / size, q.y / size, q.z / size};
}
[[gnu::always_inline]] inline Vec3 rotate(Quat q, Vec3 v) { return (q * Quat{0, v.x, v.y, v.z} * inverse(q)).vector(); }

/// `axis` is 0, 1 or 2 for X, Y or Z.
inline Quat about_axis(std::size_t axis, double degrees) {
  const double half = degrees * radians_per_degree / 2;
  Vec3 v;
  v[axis] = std::sin(half);
  return {std::cos(half), v.x, v.y, v.z};
}

/// From 0 to 180.
inline double angle_of(Quat q) { return 2 * std::atan2(length(q.vector()), std::abs(q.w)) / radians_per_degree; }
inline double angle_between(Quat a, Quat b) { return angle_of(inverse(a) * b); }

/// The axis times the angle, the short way round.
inline Vec3 rotation_vector(Quat q) {
  const double sine = length(q.vector());
  return sine > 0 ? q.vector() * (std::copysign(angle_of(q), q.w) / sine) : Vec3{};
}

/// Translation * rotation * scale.
struct Trs {
  Vec3 translation;
  Quat rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const Trs&) const = default;
};

}  // namespace animaudit::motion
