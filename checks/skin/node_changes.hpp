#pragma once

// How the nodes and morph targets of one character differ from another's.

#include "checks/context.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::checks {

void report_node_changes(const skin::Character& before, const skin::Character& after, Context& context);

}  // namespace animaudit::checks
