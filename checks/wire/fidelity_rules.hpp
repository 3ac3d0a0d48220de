#pragma once

// Rules on whether a wired file plays the gesture that was filmed.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule wire_fidelity;
extern const Rule wire_idle_loop;

}  // namespace animaudit::checks
