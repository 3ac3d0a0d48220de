#pragma once

// Rules on what wiring did to the art.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule wire_original_untouched;
extern const Rule wire_art_preserved;
extern const Rule wire_groups;
extern const Rule wire_pivot;

}  // namespace animaudit::checks
