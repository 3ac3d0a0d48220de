#pragma once

// Rules on a clip's keys and name as the file has them.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule clip_spline;
extern const Rule clip_empty;
extern const Rule clip_duplicate_channel;
extern const Rule clip_duplicate_name;

}  // namespace animaudit::checks
