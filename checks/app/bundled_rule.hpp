#pragma once

// The rule that each file that an app's code loads really ships with it.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule app_bundled;

}  // namespace animaudit::checks
