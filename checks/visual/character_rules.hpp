#pragma once

// The rules on how a character looks as it is played.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule visual_detached;
extern const Rule visual_clipped;
extern const Rule visual_unseen;
extern const Rule visual_jump;

}  // namespace animaudit::checks
