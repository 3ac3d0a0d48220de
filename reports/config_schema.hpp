#pragma once

// A JSON Schema of animaudit.toml, for editors. The rules and their options come from their declarations.

#include <string>

namespace animaudit::reports {

std::string config_schema();

}  // namespace animaudit::reports
