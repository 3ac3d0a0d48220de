#pragma once

// The registry of report formats.

#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/json_fwd.hpp"
#include "oracles/io/sink.hpp"
#include "reports/report.hpp"

namespace animaudit::reports {

/// What `animaudit fix` would try on a finding.
enum class Fix : std::uint8_t { none, exact, motion };

struct Style {
  bool colour = false;
  bool verbose = false;      ///< text: every finding and skip. JUnit: every passing case, however many
  bool junit_files = false;  ///< `file` and `line` on test cases, which GitLab uses and Jenkins' schema refuses

  /// For HTML: what `playback_of` gives for an asset, within so many floats.
  std::function<Json(const Entry&, std::size_t most_floats)> playback;
  /// For HTML: the text of a file, or nothing. May be empty.
  std::function<std::string(const std::string& path)> source_of;
  std::function<Fix(const Entry&, const checks::Finding&)> fix_of = [](const Entry&, const checks::Finding&) {
    return Fix::none;
  };
  /// For SARIF. May be empty.
  std::function<std::optional<checks::Suggestion>(const checks::Finding&)> suggestion_for;
};

using Writer = void (*)(const Report& report, const Style& style, const io::Sink& sink);

/// The report for a person at a terminal.
std::string write_text(const Report& report, const Style& style);
/// Findings and figures as tab-separated rows.
std::string write_tsv(const Report& report, const Style& style);
std::string write_metrics(const Report& report, const Style& style);
/// The report as JUnit XML.
std::string write_junit(const Report& report, const Style& style);
/// The report for a pull request or a job summary.
std::string write_markdown(const Report& report, const Style& style);
/// The report as SARIF, for code scanning.
std::string write_sarif(const Report& report, const Style& style);
/// The report as GitHub Actions' annotations.
std::string write_github(const Report& report, const Style& style);
/// The report as GitLab's code quality file.
std::string write_gitlab(const Report& report, const Style& style);

std::vector<std::string> format_names();
/// Throws UserError for an unknown format.
Writer writer_for(std::string_view format);

}  // namespace animaudit::reports
