#pragma once

// Reads the configuration's [gesture] table.

#include <string>

#include "checks/setting.hpp"
#include "oracles/asset/load_options.hpp"

namespace animaudit::checks {

/// Throws SettingError.
void read_gesture_table(const Setting& table, const std::string& root, FormatOptions& options);

}  // namespace animaudit::checks
