#pragma once

// Audits the files that a request names.

#include "reports/report.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// The metrics of small assets are a quarter of a run's memory, and most reports do not show them.
enum class WithMetrics : bool { no, yes };

/// Throws UserError if it cannot run, or would check nothing.
reports::Report run_check(const Workspace& workspace, WithMetrics with_metrics = WithMetrics::yes);

}  // namespace animaudit::runner
