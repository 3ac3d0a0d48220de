#pragma once

// How one gesture bundle's decisions differ from another's, for goldens and diffs.

#include "checks/context.hpp"
#include "oracles/gesture/bundle.hpp"

namespace animaudit::checks {

void report_decision_structure(const gesture::Decisions& before, const gesture::Decisions& after, Context& context);
void report_decision_changes(const gesture::Decisions& before, const gesture::Decisions& after, Context& context);

}  // namespace animaudit::checks
