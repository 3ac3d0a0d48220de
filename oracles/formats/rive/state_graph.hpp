#pragma once

#include "oracles/formats/rive/scene.hpp"

// What follows from a machine's states and transitions without running it.
namespace animaudit::rive {

/// By state: whether enabled transitions lead to it from Entry or Any.
std::vector<bool> reachable_states(const Layer& layer);

/// States that a layer runs through without end within one frame.
struct Spin {
  std::vector<std::size_t> states;
  /// The inputs that its conditions read, with values that keep it turning.
  std::vector<std::pair<const Object*, float>> needs;
};

/// Tries the default inputs, and those that let each transition through.
std::vector<Spin> spins(const Machine& machine, const Layer& layer);

/// Those that nothing reads or sets.
Objects unused_inputs(const Machine& machine);

}  // namespace animaudit::rive
