#pragma once

// Finds the states of a machine that cannot be reached, or cannot be left.

#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

/// One layer of a controller, or one state machine of a tree.
struct StateGraph {
  struct State {
    /// Without a name for a point that is only passed through, such as the entry of a nested machine.
    Reference place;
    std::vector<std::size_t> next;
    bool is_final = false;  ///< by its kind, as Godot's End is
  };

  /// The first is where it starts.
  std::vector<State> states{State{}};
  /// Those to which a transition leads from any state.
  std::vector<std::size_t> from_anywhere;
};

/// What a game's scripts and scenes say of states.
struct StateCalls {
  /// Whether any of them may ask for a state of that name.
  std::function<bool(const std::string& name)> may_name;
  bool has_computed_name = false;
};

void find_stuck_states(const StateGraph& graph, const StateCalls& calls, Tally& tally);

}  // namespace animaudit::engine
