#pragma once

// Rules on whether each gesture has a source, and each source a gesture.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule gesture_coverage;
extern const Rule gesture_unused_source;

}  // namespace animaudit::checks
