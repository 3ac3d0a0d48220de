#pragma once

// Rules on patterns and pairs in the configuration that match nothing.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule config_pattern;
extern const Rule config_pair;

}  // namespace animaudit::checks
