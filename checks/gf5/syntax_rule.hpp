#pragma once

// The rule on what the reader of GF5 files finds.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule gf5_syntax;

}  // namespace animaudit::checks
