#pragma once

// The report as one offline page that plays the assets.

#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_html(const Report& report, const Style& style);

/// The page's script that holds Rive's official runtime. Empty in a build without the viewer.
std::string_view rive_runtime_script();

}  // namespace animaudit::reports
