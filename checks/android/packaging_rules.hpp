#pragma once

// Rules on whether Rive files reach an Android package whole.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule android_resource_name;
extern const Rule android_packaged;

}  // namespace animaudit::checks
