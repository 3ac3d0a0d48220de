#pragma once

// The report for a person at a terminal.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_text(const Report& report, const Style& style);

}  // namespace animaudit::reports
