#include "reports/quality_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/quality/regression_rule.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::reports {
namespace {

std::optional<double> mean_of_metric(const Report& report, const std::string& name) {
  double sum = 0;
  double count = 0;
  for (const Entry& entry : report.entries) {
    for (const Metric& metric : entry.metrics.all()) {
      if (metric.name != name && !metric.name.ends_with("/" + name)) continue;
      sum += metric.value;
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

QualityText quality_text(const Report& report) {
  const checks::QualityTable table = report.quality();
  const auto tells = [](const checks::QualityRow& row) {
    return row.after.values.size() > 1 && row.better + row.worse.size() > 0;
  };
  if (table.rows.empty() ||
      (report.contract != checks::quality_contract && std::none_of(table.rows.begin(), table.rows.end(), tells)))
    return {};
  QualityText text{{{"figure", "old mean", "new mean", "change (95%)", "old p95", "new p95", "better", "worse"}}};
  const auto global = mean_of_metric(report, "mpjpe");
  const auto local = mean_of_metric(report, "mpjpe_local");
  if (global && local)
    text.remarks.push_back(
        fmt::format("The joints moved by a mean of {} units (mpjpe), and {} against the root (mpjpe_local).",
                    text::figure(*global), text::figure(*local)));
  const auto aligned_error = mean_of_metric(report, "pa_mpjpe");
  const auto acceleration = mean_of_metric(report, "accel_error");
  if (aligned_error && acceleration)
    text.remarks.push_back(fmt::format(
        "After alignment they moved by {} units (pa_mpjpe); their acceleration changed by {} units/s² (accel_error).",
        text::figure(*aligned_error), text::figure(*acceleration)));
  for (const checks::QualityRow& row : table.rows) {
    // A row for a rule that warned of nothing says nothing.
    if (row.metric.find('.') != std::string::npos && row.before.mean == 0 && row.after.mean == 0) continue;
    text.cells.push_back({row.unit.empty() ? row.metric : fmt::format("{}, {}", row.metric, row.unit),
                          text::figure(row.before.mean), text::figure(row.after.mean),
                          fmt::format("{} to {}", text::figure(row.change.low, 2), text::figure(row.change.high, 2)),
                          text::figure(row.before.p95), text::figure(row.after.p95), std::to_string(row.better),
                          std::to_string(row.worse.size())});
    std::vector<std::string> clips;
    constexpr std::size_t most_named = 3;
    for (const auto& [path, figure] : std::span(row.worse).first(std::min(row.worse.size(), most_named)))
      clips.push_back(fmt::format("{}{}{} ({} to {})", path, figure.clip.empty() ? "" : " ", figure.clip,
                                  text::figure(figure.before), text::figure(figure.after)));
    if (!clips.empty()) text.remarks.push_back(fmt::format("Worst for {}: {}", row.metric, text::join(clips, ", ")));
  }
  return text;
}

std::string aligned(const std::vector<std::vector<std::string>>& cells) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : cells) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string out;
  for (const std::vector<std::string>& row : cells) {
    for (std::size_t i = 0; i < row.size(); ++i)
      out += i == 0 ? fmt::format("{:<{}}", row[i], widths[i]) : fmt::format("  {:>{}}", row[i], widths[i]);
    out += '\n';
  }
  return out;
}

}  // namespace animaudit::reports
