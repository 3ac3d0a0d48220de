#pragma once

// Reads the configuration's [visual] table.

#include "checks/policy.hpp"
#include "oracles/asset/load_options.hpp"

namespace animaudit::checks {

/// Throws SettingError.
void read_visual_table(const Setting& table, const std::string& root, FormatOptions& options);
/// Marks a file that the table declares a character.
void mark_character(const Policy& policy, const std::string& path, FormatOptions& options);

}  // namespace animaudit::checks
