// Makes each vertex's weights sum to 1.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "repairs/exact/gltf_parts.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

/// A vertex with no weight or a negative one has no right answer, and stays.
void scale_weights(std::span<float> /*joints*/, std::span<float> weights, double step) {
  constexpr double rounding = 2e-7;  // for each weight, as the Khronos validator allows
  const auto sum = [&] { return std::accumulate(weights.begin(), weights.end(), 0.0); };
  const double old = sum();
  const auto count = static_cast<double>(std::ranges::count_if(weights, [](float each) { return each != 0; }));
  if (!(old > 0) || std::ranges::min(weights) < 0 || std::abs(old - 1) <= std::max(step / 2, count * rounding)) return;
  for (float& weight : weights)
    weight = static_cast<float>(step > 0 ? std::round(weight / old / step) * step : weight / old);
  *std::ranges::max_element(weights) += static_cast<float>(1 - sum());
}

}  // namespace

const Repair gltf_weight_sums{
    .done = "the weights are scaled to a sum of 1", .applies = is_gltf, .make = [](const Job& job, std::span<Target>) {
      return change_influences(job, scale_weights);
    }};

}  // namespace animaudit::repairs
