#pragma once

// What an app's code says about the findings on its animation files.

#include "checks/app/summaries.hpp"
#include "checks/policy.hpp"

namespace animaudit::checks {

/// Makes a note of each finding on the file at `path` that the app cannot meet: a duplicate name that nothing
/// uses, a fault in an artboard that it never shows, an asset that its loader supplies, and merge paths that it turns
/// on. A rule whose severity is configured keeps it.
void lower_irrelevant(const Apps& apps, const Policy& policy, const std::string& path, std::vector<Finding>& findings);

/// Adds to each breaking change the lines of code that use its name.
void name_users(const Apps& apps, const std::string& path, std::vector<Finding>& findings);

}  // namespace animaudit::checks
