#pragma once

// The registry of what the configuration tells the readers of formats.

#include <span>
#include <string>
#include <string_view>

#include "checks/policy.hpp"
#include "oracles/asset/load_options.hpp"

namespace animaudit::checks {

/// A table at the top of the configuration that belongs to one format.
struct FormatTable {
  std::string_view name;
  /// Paths in the table start at `root`. Throws SettingError.
  void (*read)(const Setting& table, const std::string& root, FormatOptions& options);
};

std::span<const FormatTable> format_tables();

/// Adds what the options of rules say of one file. `policy` must outlive `options`.
void add_rule_options(const Policy& policy, const std::string& path, FormatOptions& options);

}  // namespace animaudit::checks
