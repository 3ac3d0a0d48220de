#pragma once

// Whether a clip that is declared to loop does.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule clip_loop;

}  // namespace animaudit::checks
