#pragma once

// Rules on files that no reader can get at.

#include <string>

#include "checks/policy.hpp"
#include "oracles/io/limits.hpp"

namespace animaudit::checks {

/// The options of `file.limit` for one file. Readers apply them, so they are needed before any rule runs.
io::Limits limits_for(const Policy& policy, const std::string& path);

}  // namespace animaudit::checks
