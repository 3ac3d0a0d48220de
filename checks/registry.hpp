#pragma once

// Looks up the rules that rules.def lists.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/rule.hpp"

namespace animaudit::checks {

/// Every rule, in the order in which they run and are listed.
std::span<const Rule* const> registry();
const Rule* find_rule(std::string_view id);
/// Every rule id and family.
std::vector<std::string> selectors();
/// Throws UserError, with a suggestion, unless `selector` is a rule id or a family.
void require_selector(std::string_view selector);
/// The `diff` contracts that have a rule.
std::vector<std::string> contracts();

}  // namespace animaudit::checks
