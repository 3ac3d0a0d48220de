#pragma once

// The states of a machine and the transitions between them, whichever engine has it.

#include <optional>
#include <string>
#include <vector>

namespace animaudit::engine {

/// A name, where it is written.
struct Reference {
  std::string path;
  std::size_t line = 0;
  std::string name;

  auto operator<=>(const Reference&) const = default;
};

/// One layer of a controller, or one state machine of a tree.
struct StateGraph {
  struct State {
    /// Without a name for a point that is only passed through, such as the entry of a nested machine.
    Reference place;
    std::vector<std::size_t> next;
    bool is_final = false;  ///< by its kind, as Godot's End is
  };

  /// A parameter that a transition tests.
  struct Condition {
    std::optional<std::size_t> from;  ///< none for a transition from any state
    std::size_t to = 0;
    std::string parameter;
  };

  std::string name;
  /// The first is where it starts.
  std::vector<State> states{State{}};
  /// Those to which a transition leads from any state.
  std::vector<std::size_t> from_anywhere;
  std::vector<Condition> conditions;
};

}  // namespace animaudit::engine
