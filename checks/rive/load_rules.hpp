#pragma once

// Rules on whether a runtime loads a Rive file.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule rive_load;
extern const Rule rive_version;
extern const Rule rive_reference;
extern const Rule rive_runtime;

}  // namespace animaudit::checks
