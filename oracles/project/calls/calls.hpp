#pragma once

// Finds the names that a program passes to a player.

#include "oracles/project/calls/tracer.hpp"

namespace animaudit::project {

std::vector<Use> read_calls(const Player& player, code::Program& program, const std::vector<DeclaredView>& views,
                            const PlatformOf& platform_of);

}  // namespace animaudit::project
