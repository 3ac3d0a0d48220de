#pragma once

// Parses TOML.

#include <string>

#include "checks/setting.hpp"

namespace animaudit::runner {

/// A TOML document as a tree of settings, in the file's order. `path` is for messages. Throws UserError.
checks::Setting parse_toml(std::string bytes, const std::string& path);

}  // namespace animaudit::runner
