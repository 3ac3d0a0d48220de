#pragma once

// The layers of a controller as graphs of states.

#include "oracles/formats/unity/file.hpp"
#include "oracles/model/engine/state_graph.hpp"

namespace animaudit::unity {

/// Throws io::ReadError.
std::vector<engine::StateGraph> state_graphs(const std::string& path, const File& file, const Object& controller);

}  // namespace animaudit::unity
