#pragma once

// The rule that a trace records the transitions that it should.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule blend_coverage;

}  // namespace animaudit::checks
