#pragma once

// Everything that is said about rules, all from their declarations.

#include <string>

#include "checks/rule.hpp"

namespace animaudit::reports {

std::string rule_table();
std::string rule_json();
/// The manual's rule reference.
std::string rule_markdown();
std::string explain(const checks::Rule& rule);

}  // namespace animaudit::reports
