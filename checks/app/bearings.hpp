#pragma once

// Finds the places in an app's code that bear on one file.

#include "checks/app/summaries.hpp"

namespace animaudit::checks {

/// A use that may be of a file, with the target that says so. That is null if its file is not known.
struct Bearing {
  const project::Use* use;
  const project::Target* target;
};

std::vector<Bearing> bearings_on(const Apps& apps, const std::string& path);

}  // namespace animaudit::checks
