#pragma once

// Finds the projects that a run's files belong to.

#include "oracles/project/repository/repository.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Null for a file that no app plays.
const project::Player* player_of(const Format* format);

/// `audited` was searched for `app_survey` too. `source` and `workspace` outlive the result.
project::Repository repository_of(const Workspace& workspace, const io::Source& source, const Discovery& audited,
                                  const std::string& left_out = "");

/// The root of the git repository around a folder, or else of the configuration. Empty if there is neither.
std::string top_above(const Workspace& workspace, const std::string& folder, bool stops_at_config);

}  // namespace animaudit::runner
