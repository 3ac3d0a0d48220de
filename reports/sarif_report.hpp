#pragma once

// The report as SARIF, for code scanning.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_sarif(const Report& report, const Style& style);

}  // namespace animaudit::reports
