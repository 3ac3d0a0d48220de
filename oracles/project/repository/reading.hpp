#pragma once

// Reads the code and the markup of apps.

#include "oracles/project/project.hpp"

namespace animaudit::project {

/// Fills in the uses of each, and the locations of the files that those name. All of them are of one player.
void read_apps(const io::Source& source, std::vector<App>& apps);

}  // namespace animaudit::project
