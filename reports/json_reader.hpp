#pragma once

// Reads a JSON report back.

#include <string>

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"

namespace animaudit::reports {

/// These throw std::exception for anything that animaudit did not write.
Report read_report(std::string bytes);
Entry entry_from_json(const Json& json);
checks::Finding finding_from_json(const Json& json);

}  // namespace animaudit::reports
