#pragma once

// Rules on how a take was filmed and saved.

#include "checks/policy.hpp"
#include "oracles/formats/landmarks/settings.hpp"

namespace animaudit::checks {

/// The rate and the image size that the configuration gives a file. The reader applies them before any rule runs.
landmarks::Settings take_settings_for(const Policy& policy, const std::string& path);

}  // namespace animaudit::checks
