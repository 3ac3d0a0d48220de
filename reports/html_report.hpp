#pragma once

// The report as one offline page that plays the assets.

#include "oracles/model/picture/studio.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_html(const Report& report, const Style& style);

/// The page's script that holds that official runtime. Empty in a build without the viewer.
std::string_view runtime_script(picture::Runtime runtime);

}  // namespace animaudit::reports
