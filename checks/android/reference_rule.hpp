#pragma once

// The rule that each name in an Android app's code exists in its Rive files.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule android_reference;

}  // namespace animaudit::checks
