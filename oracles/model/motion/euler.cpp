#include "oracles/model/motion/euler.hpp"

namespace animaudit::motion {

Quat from_euler(const EulerAngles& angles, const EulerOrder& order) {
  return about_axis(order[0], angles[0]) * about_axis(order[1], angles[1]) * about_axis(order[2], angles[2]);
}

// With half angles a, b, c and the middle component's sign set by the order's handedness h:
//   w + h*v[j] = (cos b + h sin b) cos(a + c)      v[i] + v[k] = (cos b + h sin b) sin(a + c)
//   w - h*v[j] = (cos b - h sin b) cos(a - c)      v[i] - v[k] = (cos b - h sin b) sin(a - c)
// Solving these with atan2 stays accurate next to gimbal lock, where asin of a matrix entry does not.
EulerAngles to_euler(Quat rotation, const EulerOrder& order) {
  const auto [i, j, k] = order;
  const double handedness = j == (i + 1) % 3 ? 1 : -1;
  const Vec3 v = rotation.vector();
  const double plus = std::hypot(rotation.w + handedness * v[j], v[i] + v[k]);
  const double minus = std::hypot(rotation.w - handedness * v[j], v[i] - v[k]);
  double sum = std::atan2(v[i] + v[k], rotation.w + handedness * v[j]);
  double difference = std::atan2(v[i] - v[k], rotation.w - handedness * v[j]);

  constexpr double locked = 1e-12;
  if (minus < locked) difference = sum;
  if (plus < locked) sum = difference;
  const auto degrees = [](double radians) { return std::remainder(radians / radians_per_degree, 360); };
  return {degrees(sum + difference), degrees(handedness * (2 * std::atan2(plus, minus) - std::numbers::pi / 2)),
          degrees(sum - difference)};
}

}  // namespace animaudit::motion
