#include "runner/cli/inspect_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "checks/dataset/dataset.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/figures.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "reports/console.hpp"
#include "reports/quality_text.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {
namespace {

struct Measured {
  checks::DatasetClip clip;
  Metrics figures;
};

std::vector<Measured> measure_clips(const FoundFile& found, Auditor& auditor) {
  std::vector<Measured> clips;
  auditor.make_entry(found, [&](reports::Entry& entry) {
    const auto file = auditor.load(found);
    const Views views = file->views();
    for (checks::DatasetClip& clip : checks::dataset_clips(found.path, entry.kind, views)) {
      clip.signature = {};
      Measured& measured = clips.emplace_back(Measured{std::move(clip)});
      const auto* metrics = find_view<Metrics>(views, measured.clip.clip);
      if (metrics == nullptr) continue;
      for (const Metric& metric : *metrics)
        if (motion::noise_of(metric, *metrics)) measured.figures.push_back(metric);
    }
  });
  return clips;
}

/// The commonest first.
Json tallies(const std::map<std::string, std::size_t>& counts, const char* key) {
  std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  Json list = Json::array();
  for (const auto& [value, count] : sorted) list.push_back({{key, value}, {"clips", count}});
  return list;
}

Json spread_of(const std::string& metric, const std::string& unit, std::vector<std::pair<double, std::string>> clips) {
  constexpr std::size_t worst_listed = 3;
  std::stable_sort(clips.begin(), clips.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<double> values;
  Json worst = Json::array();
  for (const auto& [value, name] : clips) {
    values.push_back(value);
    if (worst.size() < worst_listed && value > 0) worst.push_back({{"clip", name}, {"value", value}});
  }
  return {{"metric", metric},
          {"unit", unit},
          {"clips", values.size()},
          {"mean",
           io::significant(std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()))},
          {"median", io::significant(motion::median(values))},
          {"p95", io::significant(motion::percentile(values, 95))},
          {"max", values.front()},
          {"worst", worst}};
}

Json summary_of(const std::vector<std::vector<Measured>>& files) {
  std::size_t count = 0;
  double seconds = 0;
  std::map<std::string, std::size_t> rates;
  std::map<std::string, std::size_t> skeletons;
  std::map<std::pair<std::string, std::string>, std::vector<std::pair<double, std::string>>> figures;
  for (const std::vector<Measured>& clips : files) {
    for (const auto& [clip, metrics] : clips) {
      ++count;
      seconds += clip.seconds;
      ++rates[fmt::format("{} fps", clip.fps)];
      ++skeletons[fmt::format("{} ({})", text::count_of(clip.joints, "joint"), clip.skeleton.substr(0, 4))];
      for (const Metric& metric : metrics) figures[{metric.name, metric.unit}].emplace_back(metric.value, clip.name());
    }
  }
  constexpr double hour = 3600;
  Json json{{"files", files.size()},
            {"files_without_motion",
             std::count_if(files.begin(), files.end(), [](const auto& clips) { return clips.empty(); })},
            {"clips", count},
            {"hours", io::significant(seconds / hour)},
            {"rates", tallies(rates, "rate")},
            {"skeletons", tallies(skeletons, "skeleton")},
            {"figures", Json::array()}};
  for (auto& [figure, clips] : figures)
    json["figures"].push_back(spread_of(figure.first, figure.second, std::move(clips)));
  return json;
}

std::string summary_text(const Json& set) {
  const auto listed = [&](const char* list, const char* key) {
    std::vector<std::string> items;
    for (const Json& item : set[list])
      items.push_back(fmt::format("{}: {}", item[key].get<std::string>(), item["clips"].dump()));
    return text::listing(items);
  };
  const auto figure = [](const Json& value) { return text::figure(value.get<double>()); };
  std::string out =
      fmt::format("{:<12}{}, of which {} without sound motion\n{:<12}{}\n{:<12}{}\n", "files", set["files"].dump(),
                  set["files_without_motion"].dump(), "clips", set["clips"].dump(), "hours", figure(set["hours"]));
  if (set["figures"].empty()) return out;
  out += fmt::format("{:<12}{}\n{:<12}{}\n\n", "rates", listed("rates", "rate"), "skeletons",
                     listed("skeletons", "skeleton"));
  std::vector<std::vector<std::string>> cells{{"figure (lower is better)", "clips", "median", "mean", "p95", "max"}};
  std::string worst;
  for (const Json& row : set["figures"]) {
    const auto metric = row["metric"].get<std::string>();
    const auto unit = row["unit"].get<std::string>();
    cells.push_back({unit.empty() ? metric : fmt::format("{}, {}", metric, unit), row["clips"].dump(),
                     figure(row["median"]), figure(row["mean"]), figure(row["p95"]), figure(row["max"])});
    std::vector<std::string> clips;
    for (const Json& clip : row["worst"])
      clips.push_back(
          fmt::format("{} ({})", reports::console_line(clip["clip"].get<std::string>()), figure(clip["value"])));
    if (!clips.empty()) worst += fmt::format("Worst for {}: {}\n", metric, text::join(clips, ", "));
  }
  return out + reports::aligned(cells) + '\n' + worst;
}

}  // namespace

bool is_set_of_assets(const Workspace& workspace, const std::string& path) {
  if (workspace.source().stat(path).type != io::EntryType::folder) return false;
  return format_of_folder(workspace.source(), path, workspace.source().list(path), workspace.load_options(path)) ==
         nullptr;
}

int inspect_folder(const Workspace& workspace, const std::string& folder, bool as_json) {
  const std::vector<FoundFile> files = discover(workspace, {folder}).files;
  if (files.empty()) throw UserError(fmt::format("{} holds no asset", folder));
  std::vector<std::uint64_t> costs(files.size());
  std::transform(files.begin(), files.end(), costs.begin(), [](const FoundFile& found) { return found.size; });
  std::vector<std::vector<Measured>> measured(files.size());
  std::deque<Auditor> auditors = make_auditors(workspace);
  run_tasks(costs, workspace.jobs(), [&](std::size_t file, std::size_t worker) {
    measured[file] = measure_clips(files[file], auditors[worker]);
  });
  Json json{{"version", 1}, {"path", folder}, {"kind", "dataset"}};
  json.update(summary_of(measured));
  print(as_json ? io::to_text(json)
                : reports::console_lines(
                      fmt::format("{} (dataset)\n{}", reports::console_line(folder), summary_text(json))));
  return 0;
}

}  // namespace animaudit::runner
