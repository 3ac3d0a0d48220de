#pragma once

// The report as JSON.

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {

void write_json(const Report& report, const Style& style, const io::Sink& sink);

/// How the run was made, and its summary.
Json head_to_json(const Report& report);
/// An item of "assets", which leaves out the findings.
Json entry_to_json(const Entry& entry);
Json finding_to_json(const checks::Finding& finding);
Json repaired_to_json(const checks::Repaired& repaired);

}  // namespace animaudit::reports
