#pragma once

// Finds the apps that a run's files belong to.

#include <optional>
#include <vector>

#include "oracles/app/library.hpp"
#include "oracles/app/project.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Nothing for a file in a package, or outside any Android module.
std::optional<android::Place> android_place_of(const Workspace& workspace, const io::Source& source,
                                               const std::string& path);

/// Those that the search came across, and those that an audited file of the library lies in, each with its files
/// listed. They are followed by the other modules of their Gradle builds; `audited_count` says how many come before
/// those.
std::vector<app::Project> find_apps(const app::Library& library, const Workspace& workspace, const io::Source& source,
                                    const Discovery& audited, std::size_t& audited_count);

}  // namespace animaudit::runner
