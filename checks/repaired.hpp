#pragma once

// What came of an attempt to repair a finding.

#include <string>
#include <string_view>

#include "checks/finding.hpp"

namespace animaudit::checks {

struct Repaired {
  Finding finding;        ///< as it was before
  std::string_view done;  ///< such as "the gap is bridged"
  std::string why_not;    ///< empty if the repair was kept
};

/// A replacement on a finding's line. Columns count UTF-16 units from 1, as SARIF's do.
struct Suggestion {
  std::size_t first_column = 0;
  std::size_t end_column = 0;
  std::string text;
};

}  // namespace animaudit::checks
