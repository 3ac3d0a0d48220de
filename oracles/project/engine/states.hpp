#pragma once

// Finds the states of a machine that cannot be reached, or cannot be left.

#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

/// What a game's scripts and scenes say of states.
struct StateCalls {
  /// Whether any of them may ask for a state of that name.
  std::function<bool(const std::string& name)> may_name;
  bool has_computed_name = false;
};

void find_stuck_states(const StateGraph& graph, const StateCalls& calls, Tally& tally);

}  // namespace animaudit::engine
