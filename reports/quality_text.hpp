#pragma once

// The table with which a diff of many clips opens.

#include "reports/report.hpp"

namespace animaudit::reports {

struct QualityText {
  std::vector<std::vector<std::string>> cells;  ///< the heading first; empty if there is nothing to say
  std::vector<std::string> remarks;             ///< the position errors, and the worst regressions
};

/// One pair of clips needs no table, unless its quality is what is judged.
QualityText quality_text(const Report& report);

/// With the first column to the left and the others to the right.
std::string aligned(const std::vector<std::vector<std::string>>& cells);

}  // namespace animaudit::reports
