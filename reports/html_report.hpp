#pragma once

// The report as one offline page that plays the assets.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_html(const Report& report, const Style& style);

}  // namespace animaudit::reports
