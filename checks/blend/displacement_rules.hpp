#pragma once

// Rules on what moves a character through the world in a trace.

#include "checks/context.hpp"
#include "checks/motion/events.hpp"
#include "oracles/formats/trace/trace.hpp"

namespace animaudit::checks {

/// One finding for each field, from the first frame in which it differs.
void report_gameplay_changes(const trace::Gameplay& before, const trace::Gameplay& after, Context& context);

}  // namespace animaudit::checks
