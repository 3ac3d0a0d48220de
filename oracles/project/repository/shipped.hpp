#pragma once

// Lists all that may ship from a repository, whatever its language, with no need to know its projects.

#include "oracles/project/project.hpp"

namespace animaudit::project {

/// Every file under `root`, but those that a build leaves out or that only people and tools read.
std::vector<std::string> shipped_files(const Tree& tree, const std::string& root);

}  // namespace animaudit::project
