#include "checks/quality/table.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "oracles/model/motion/figures.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

/// The metrics of each sound clip, by its name.
std::map<std::string, const Metrics*> metrics_by_clip(const Views& views) {
  std::map<std::string, const Metrics*> all;
  for (const View& view : views)
    if (view.type == typeid(motion::Clip) && view.data != nullptr) all.emplace(view.clip, nullptr);
  for (const View& view : views)
    if (view.type == typeid(Metrics) && all.contains(view.clip))
      all[view.clip] = static_cast<const Metrics*>(view.data);
  std::erase_if(all, [](const auto& entry) { return entry.second == nullptr; });
  return all;
}

}  // namespace

int FigurePair::trend() const {
  constexpr double least_share = 0.01;
  if (std::abs(after - before) <= std::max(noise, least_share * before)) return 0;
  return after > before ? 1 : -1;
}

std::vector<FigurePair> figure_pairs(const Views& before, const Views& after) {
  const auto old_clips = metrics_by_clip(before);
  const auto new_clips = metrics_by_clip(after);
  std::vector<FigurePair> pairs;
  for (const auto& [clip, metrics] : new_clips) {
    const auto old_clip = old_clips.size() == 1 && new_clips.size() == 1 ? old_clips.begin() : old_clips.find(clip);
    if (old_clip == old_clips.end()) continue;
    for (const Metric& now : *metrics)
      for (const Metric& then : *old_clip->second)
        if (const auto noise = then.name == now.name ? motion::noise_of(now, *metrics) : std::nullopt)
          pairs.push_back({clip, now.name, now.unit, then.value, now.value, *noise});
  }
  return pairs;
}

QualityTable QualityTable::of(std::vector<QualityRow::Regression> figures) {
  constexpr std::size_t worst_kept = 3;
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
    if (figure.trend() > 0) row.worst.push_back(each);
  }
  for (QualityRow& row : table.rows) {
    const auto count = static_cast<double>(row.before.values.size());
    row.noise /= count;
    for (QualityRow::Side* side : {&row.before, &row.after}) {
      side->mean = std::accumulate(side->values.begin(), side->values.end(), 0.0) / count;
      side->p95 = motion::percentile(side->values, 95);
    }
    row.worse = row.worst.size();
    std::stable_sort(row.worst.begin(), row.worst.end(), [](const auto& a, const auto& b) {
      return a.figure.after - a.figure.before > b.figure.after - b.figure.before;
    });
    row.worst.resize(std::min(row.worse, worst_kept));
  }
  return table;
}

}  // namespace animaudit::checks
