#pragma once

// Rules on what moves a character through the world in a trace.

#include "checks/context.hpp"
#include "checks/motion/events.hpp"
#include "oracles/trace/trace.hpp"

namespace animaudit::checks {

/// One finding for each field, from the first frame in which it differs.
void report_gameplay_changes(const trace::Gameplay& before, const trace::Gameplay& after, Context& context);

extern const Rule blend_displacement_owner;
extern const Rule blend_double_displacement;
extern const Rule blend_gameplay;

}  // namespace animaudit::checks
