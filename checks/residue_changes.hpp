#pragma once

// Reports what changed among the parts of a file that are compared as they stand.

#include "checks/context.hpp"
#include "oracles/asset/residue.hpp"

namespace animaudit::checks {

/// One finding for each owner, which is what comes before the colon in the name of a place.
void report_residue_changes(const Residue& before, const Residue& after, Context& context);

}  // namespace animaudit::checks
