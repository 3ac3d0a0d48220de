#pragma once

// The last steps of a run, which see that it cannot pass with nothing checked.

#include <string>
#include <vector>

#include "reports/report.hpp"
#include "runner/gate/acceptance.hpp"

namespace animaudit::runner {

/// Completes a run's report, and takes out what is accepted.
void conclude(reports::Report& report, const Workspace& workspace, const std::vector<std::string>& roots,
              Acceptance& acceptance, const Acceptance::OtherAssets& other_assets = {});
/// Throws UserError if no asset was found or no rule ran.
void require_a_verdict(const reports::Report& report, const std::vector<std::string>& roots);
/// Throws UserError to say that there is no asset under `roots`.
[[noreturn]] void refuse_empty_run(const std::vector<std::string>& roots);

}  // namespace animaudit::runner
