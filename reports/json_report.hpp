#pragma once

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"

namespace animaudit::reports {

/// How the run was made, and its summary.
Json head_to_json(const Report& report);
/// An item of "assets", which leaves out the findings.
Json entry_to_json(const Entry& entry);
Json finding_to_json(const checks::Finding& finding);

/// The inverses. They throw std::exception for anything that animaudit did not write.
Report read_report(std::string bytes);
Entry entry_from_json(const Json& json);
checks::Finding finding_from_json(const Json& json);

}  // namespace animaudit::reports
