#pragma once

// What a game's references say about the findings on its clips.

#include "checks/policy.hpp"
#include "oracles/project/engine/references.hpp"

namespace animaudit::checks {

/// Makes a note of each warning in a clip of the file at `path` that nothing plays. A rule that is configured for the
/// file keeps its severity.
void lower_unplayed(const engine::References& references, const Policy& policy, const std::string& path,
                    std::vector<Finding>& findings);

}  // namespace animaudit::checks
