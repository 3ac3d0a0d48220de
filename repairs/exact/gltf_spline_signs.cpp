// Puts neighbouring cubic keys of a rotation into one hemisphere.

#include <numeric>

#include "repairs/exact/gltf_parts.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

void align_keys(Rotations& rotations) {
  // As in the rule: keys that are a quarter turn apart or more may be meant to go the long way round.
  constexpr double nearly_opposite = -0.7;
  bool is_negated = false;
  const auto agreement = [&](std::size_t index) {
    return std::inner_product(rotations.key(index).begin(), rotations.key(index).end(),
                              rotations.key(index - 1).begin(), 0.0);
  };
  for (std::size_t index = 1; rotations.per_key > 1 && index < rotations.count(); ++index) {
    is_negated ^= (is_negated ? -1 : 1) * agreement(index) < nearly_opposite;
    if (is_negated)
      for (float& value : rotations.key_with_tangents(index)) value = -value;
  }
}

}  // namespace

const Repair gltf_spline_signs{
    .done = "the keys get the same sign",
    .applies =
        [](const checks::Finding& finding, std::string_view kind) {
          return is_gltf(finding, kind) && finding.message.find("opposite hemispheres") != std::string::npos;
        },
    .make = [](const Job& job, std::span<Target> targets) { return change_rotations(job, targets, align_keys); }};

}  // namespace animaudit::repairs
