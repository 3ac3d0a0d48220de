// The report for a pull request or a job summary.

#include <fmt/core.h>

#include "checks/registry.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/unicode.hpp"
#include "reports/ci_places.hpp"
#include "reports/quality_text.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {
namespace {

/// A pull-request comment takes 65,536 characters, and a job summary more.
constexpr std::size_t markdown_budget = 60'000;
constexpr std::size_t longest_cell = 500;

/// As entities, no name can end a cell, open a tag or a link, or mention someone.
std::string markdown_text(std::string_view text) {
  std::string out;
  for (const char c : unicode::shortened(unicode::printable_line(text), longest_cell)) {
    const bool is_markup = std::string_view("\\`*_[]<>|&~$#@").find(c) != std::string_view::npos;
    out += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    if (c == '@') out += "&#8288;";
  }
  return out;
}

std::string picture_of(const checks::Finding& finding) {
  return finding.picture_file.empty()
             ? ""
             : fmt::format("<br>![what is drawn]({})", io::percent_encoded_path(finding.picture_file));
}

std::string quality_table(const Report& report) {
  const QualityText quality = quality_text(report);
  std::string out;
  for (const std::vector<std::string>& row : quality.cells) {
    const bool is_heading = out.empty();
    out += "\n|";
    for (const std::string& cell : row) out += fmt::format(" {} |", markdown_text(cell));
    if (is_heading) out += "\n|---|--:|--:|--:|--:|--:|--:|";
  }
  if (!out.empty()) out += '\n';
  for (const std::string& remark : quality.remarks) out += fmt::format("\n{}\n", markdown_text(remark));
  return out;
}

std::string rule_table(const Report& report) {
  std::string out;
  for (const RuleTally& tally : report.by_rule())
    out += fmt::format("| {} | `{}` | {} | {} | {} |\n", name_of(tally.severity), tally.rule, tally.findings,
                       tally.files, checks::find_rule(tally.rule)->summary);
  return out.empty() ? "" : "\n| severity | rule | findings | files | meaning |\n|---|---|--:|--:|---|\n" + out;
}

}  // namespace

std::string write_markdown(const Report& report, const Style& /*style*/) {
  std::string out = fmt::format("## animaudit: {}\n\n{}\n{}", report.summary().passed ? "passed" : "failed",
                                markdown_text(tally_of(report)), quality_table(report) + rule_table(report));
  // Notes can outnumber all else a hundred times, and the table above has counted them.
  std::vector<Ranked> ranked = report.gravest_first();
  std::erase_if(ranked, [](const Ranked& each) { return each.finding->severity == checks::Severity::note; });
  if (!ranked.empty()) out += "\n| severity | where | rule | finding |\n|---|---|---|---|\n";
  std::size_t shown = 0;
  for (; shown < ranked.size() && out.size() < markdown_budget - 24 * longest_cell; ++shown) {
    const checks::Finding& finding = *ranked[shown].finding;
    out += fmt::format("| {} | {} | `{}` | {}{} |\n", name_of(*finding.severity), markdown_text(location_of(finding)),
                       finding.rule, markdown_text(placed_message(finding)), picture_of(finding));
  }
  if (shown < ranked.size()) out += fmt::format("\n{}\n", left_out_notice(ranked.size() - shown));
  return out;
}

}  // namespace animaudit::reports
