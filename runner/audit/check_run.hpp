#pragma once

// Audits the files that a request names.

#include "reports/report.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// Throws UserError if it cannot run, or would check nothing.
reports::Report run_check(const Workspace& workspace);

}  // namespace animaudit::runner
