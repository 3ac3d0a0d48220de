#pragma once

// The gate for a new model or pipeline, whose motion may differ and must not be worse.

#include "checks/rule.hpp"

namespace animaudit::checks {

inline constexpr std::string_view quality_contract = "quality";

}  // namespace animaudit::checks
