#pragma once

// The report as JUnit XML.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_junit(const Report& report, const Style& style);

}  // namespace animaudit::reports
