#pragma once

// The registry of how each kind of asset is compared with its golden.

#include <vector>

#include "checks/rule.hpp"

namespace animaudit::checks {

struct Comparison {
  /// For `golden.structure`.
  std::vector<Check> structure;
  /// For `golden.pose`.
  std::vector<Check> values;
};

/// `checks`, and then that part of every kind's comparison.
std::vector<Check> with_comparisons(std::vector<Check> checks, std::vector<Check> Comparison::* part);

}  // namespace animaudit::checks
