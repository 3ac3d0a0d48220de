#pragma once

// Declares every rule that rules.def lists. A source that defines a rule, or reads another's options, includes this.

#include "checks/context.hpp"

namespace animaudit::checks {

#define RULE(name) extern const Rule name;
#include "checks/rules.def"
#undef RULE

}  // namespace animaudit::checks
