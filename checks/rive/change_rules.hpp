#pragma once

// How one Rive file differs from another, and which changes break an app.

#include "checks/rive/rive_rules.hpp"
#include "checks/rule.hpp"

namespace animaudit::checks {

void report_rive_structure(const rive::Document& before, const rive::Document& after, Context& context);
void report_rive_movements(const rive::Document& before, const rive::Document& after, Context& context);

}  // namespace animaudit::checks
