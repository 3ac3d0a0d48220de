#pragma once

// How arrays that are no motion differ, for goldens and diffs.

#include "checks/context.hpp"
#include "checks/tensor/tensor_rules.hpp"

namespace animaudit::checks {

void report_shape_changes(const Numbers& before, const Numbers& after, Context& context);
/// The same for residue, where a new array is no mere note, since nothing says that it is harmless.
void report_series_changes(const Numbers& before, const Numbers& after, Context& context);
void report_value_changes(const Numbers& before, const Numbers& after, Context& context);

}  // namespace animaudit::checks
