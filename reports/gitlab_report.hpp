#pragma once

// The report as GitLab's code quality file.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_gitlab(const Report& report, const Style& style);

}  // namespace animaudit::reports
