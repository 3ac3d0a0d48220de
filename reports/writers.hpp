#pragma once

// The registry of report formats.

#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"

namespace animaudit::reports {

struct Style {
  bool colour = false;
  bool verbose = false;      ///< text: every finding and skip. JUnit: every passing case, however many
  bool junit_files = false;  ///< `file` and `line` on test cases, which GitLab uses and Jenkins' schema refuses

  /// For HTML: what `playback_of` gives for an asset, within so many floats.
  std::function<Json(const Entry&, std::size_t most_floats)> playback;
};

using Writer = std::string (*)(const Report& report, const Style& style);

std::vector<std::string> format_names();
/// Throws UserError for an unknown format.
Writer writer_for(std::string_view format);
/// Whether its report of a check has each asset's metrics.
bool shows_metrics(Writer writer);

}  // namespace animaudit::reports
