#pragma once

// Rules on a Rive file's state machines.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule rive_state_cycle;
extern const Rule rive_unreachable_state;
extern const Rule rive_unused_input;

}  // namespace animaudit::checks
