#pragma once

// Rules on whether a trace is a sound recording.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule trace_syntax;
extern const Rule trace_record;

}  // namespace animaudit::checks
