#pragma once

// Goes through the parts of a glTF that the exact repairs change.

#include <functional>

#include "repairs/writing/gltf_file.hpp"

namespace animaudit::repairs {

inline bool is_gltf(const checks::Finding& /*finding*/, std::string_view kind) { return kind == "gltf"; }

/// The rotations of one sampler, as x y z w. A cubic one has a tangent on each side of each key.
struct Rotations {
  std::vector<float> values;
  std::size_t per_key = 1;

  std::size_t count() const { return values.size() / 4 / per_key; }
  std::span<float> key(std::size_t index) { return std::span(values).subspan(4 * (index * per_key + per_key / 2), 4); }
  std::span<float> key_with_tangents(std::size_t index) {
    return std::span(values).subspan(4 * index * per_key, 4 * per_key);
  }
};

/// Stores what `change` makes of each sampler's rotations, in the clips that the targets name or in all.
Edit change_rotations(const Job& job, std::span<Target> targets, const std::function<void(Rotations&)>& change);

/// One vertex's influences, over all its sets. Whole-numbered weights are multiples of `step`.
using ChangeInfluences = std::function<void(std::span<float> joints, std::span<float> weights, double step)>;
Edit change_influences(const Job& job, const ChangeInfluences& change);

}  // namespace animaudit::repairs
