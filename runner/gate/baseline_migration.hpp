#pragma once

// Turns the lines that an earlier release wrote into those that today's rules would write. What each release called a
// fault is in oracles/stored/diagnoses.

#include "reports/report.hpp"
#include "runner/gate/baseline_entry.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// A line for a fault that another rule reports today becomes the line for that finding. `assets` are all that were
/// found, audited or not.
std::vector<BaselineEntry> migrated(std::vector<BaselineEntry> lines, const std::vector<reports::Entry>& audited,
                                    const Workspace& workspace, const std::vector<FoundFile>& assets);

}  // namespace animaudit::runner
