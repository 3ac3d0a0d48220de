#pragma once

// A state machine of an AnimationTree as a graph of states.

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/model/engine/state_graph.hpp"

namespace animaudit::godot {

/// Nothing unless the section, of the file at `path`, is a state machine.
std::optional<engine::StateGraph> graph_of(const std::string& path, const Section& machine);

}  // namespace animaudit::godot
