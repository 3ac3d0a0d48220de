#pragma once

// The report for a pull request or a job summary.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_markdown(const Report& report, const Style& style);

}  // namespace animaudit::reports
