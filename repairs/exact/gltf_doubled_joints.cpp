// Joins the weights that a vertex has on one joint.

#include <utility>

#include "repairs/exact/gltf_parts.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

void join_weights(std::span<float> joints, std::span<float> weights, double /*step*/) {
  for (std::size_t later = 1; later < joints.size(); ++later) {
    for (std::size_t first = 0; first < later && weights[later] != 0; ++first) {
      if (weights[first] == 0 || joints[first] != joints[later]) continue;
      weights[first] += std::exchange(weights[later], 0.0F);
      joints[later] = 0;
    }
  }
}

}  // namespace

const Repair gltf_doubled_joints{
    .done = "the weights on one joint are added up", .applies = is_gltf, .make = [](const Job& job, std::span<Target>) {
      return change_influences(job, join_weights);
    }};

}  // namespace animaudit::repairs
