#include "checks/quality/table.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

double mean_of_figures(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

Interval QualityRow::interval_of(const std::function<double(const std::vector<double>&)>& statistic) const {
  constexpr int draws = 1000;
  constexpr double tail = 2.5;
  if (before.values == after.values) return {};
  // The standard fixes this generator's numbers, and not those of its distributions.
  std::mt19937 random;
  const std::size_t count = before.values.size();
  std::vector<double> old_values(count);
  std::vector<double> new_values(count);
  std::vector<double> changes;
  for (int draw = 0; draw < draws; ++draw) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t pick = random() % count;
      old_values[i] = before.values[pick];
      new_values[i] = after.values[pick];
    }
    changes.push_back(statistic(new_values) - statistic(old_values));
  }
  return {motion::percentile(changes, tail), motion::percentile(changes, 100 - tail)};
}

QualityTable QualityTable::of(std::vector<QualityRow::Regression> figures) {
  // In one order whichever shard had them, so that the sums are the same to the last digit.
  std::sort(figures.begin(), figures.end(), [](const auto& a, const auto& b) {
    return std::tie(a.figure.metric, a.figure.unit, a.path, a.figure.clip) <
           std::tie(b.figure.metric, b.figure.unit, b.path, b.figure.clip);
  });
  QualityTable table;
  for (const QualityRow::Regression& each : figures) {
    const FigurePair& figure = each.figure;
    if (table.rows.empty() || table.rows.back().metric != figure.metric || table.rows.back().unit != figure.unit)
      table.rows.push_back({figure.metric, figure.unit});
    QualityRow& row = table.rows.back();
    row.before.values.push_back(figure.before);
    row.after.values.push_back(figure.after);
    row.noise += figure.noise;
    row.better += figure.trend() < 0 ? 1U : 0U;
    if (figure.trend() > 0) row.worse.push_back(each);
  }
  for (QualityRow& row : table.rows) {
    row.noise /= static_cast<double>(row.before.values.size());
    for (QualityRow::Side* side : {&row.before, &row.after}) {
      side->mean = mean_of_figures(side->values);
      side->p95 = motion::percentile(side->values, 95);
    }
    row.change = row.interval_of(mean_of_figures);
    std::stable_sort(row.worse.begin(), row.worse.end(),
                     [](const auto& a, const auto& b) { return a.figure.harm() > b.figure.harm(); });
  }
  return table;
}

}  // namespace animaudit::checks
