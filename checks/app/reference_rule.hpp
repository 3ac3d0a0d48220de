#pragma once

// The rules that each name in an app's code exists in its Rive files.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule android_reference;
extern const Rule app_reference;

}  // namespace animaudit::checks
