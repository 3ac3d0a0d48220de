#pragma once

// Findings and figures as tab-separated rows.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_tsv(const Report& report, const Style& style);
std::string write_metrics(const Report& report, const Style& style);

}  // namespace animaudit::reports
