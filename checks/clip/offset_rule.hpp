#pragma once

// Whether a clip plays where the file's other clips do.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule clip_offset;

}  // namespace animaudit::checks
