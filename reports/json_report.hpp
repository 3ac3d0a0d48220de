#pragma once

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"

namespace animaudit::reports {

/// How the run was made, and its summary.
Json head_to_json(const Report& report);
Json finding_to_json(const checks::Finding& finding);

}  // namespace animaudit::reports
