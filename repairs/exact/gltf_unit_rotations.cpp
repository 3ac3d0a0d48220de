// Gives the rotations of a glTF their unit length.

#include <cmath>
#include <numeric>

#include "repairs/exact/gltf_parts.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

void normalise_keys(Rotations& rotations) {
  constexpr double rounding = 1e-3;
  for (std::size_t index = 0; index < rotations.count(); ++index) {
    const std::span<float> key = rotations.key(index);
    const double size = std::sqrt(std::inner_product(key.begin(), key.end(), key.begin(), 0.0));
    // One of no length has no direction to keep.
    if (size > rounding && std::abs(size - 1) > rounding)
      for (float& value : rotations.key_with_tangents(index)) value = static_cast<float>(value / size);
  }
}

Edit normalise_rotations(const Job& job, std::span<Target> targets) {
  return change_rotations(job, targets, normalise_keys);
}

}  // namespace

const Repair gltf_unit_rotations{
    .done = "the keys are scaled to length 1", .applies = is_gltf, .make = normalise_rotations};

}  // namespace animaudit::repairs
