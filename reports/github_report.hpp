#pragma once

// The report as GitHub Actions' annotations.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_github(const Report& report, const Style& style);

}  // namespace animaudit::reports
