#include "reports/merging.hpp"

#include <fmt/core.h>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::reports {
namespace {

void require_each_shard_once(const std::vector<NamedReport>& parts) {
  std::map<std::size_t, std::string> files;
  for (const auto& [file, report] : parts) {
    if (!report.shard) throw UserError(fmt::format("{} is a whole report, not that of a run with --shard", file));
    const Shard& first = *parts.front().report.shard;
    if (report.shard->count != first.count)
      throw UserError(fmt::format("{} is one of {} shards, and {} is one of {}", parts.front().file, first.count, file,
                                  report.shard->count));
    if (report.shard->run != first.run)
      throw UserError(
          fmt::format("{} and {} are shards of different runs: the commit, the assets, the flags, the configuration or "
                      "the version of animaudit differ",
                      parts.front().file, file));
    if (const auto [other, is_new] = files.emplace(report.shard->index, file); !is_new)
      throw UserError(
          fmt::format("shard {}/{} is repeated: {} and {}", report.shard->index, first.count, other->second, file));
  }
  const std::size_t count = parts.front().report.shard->count;
  std::vector<std::string> missing;
  for (std::size_t index = 1; index <= count && missing.size() < most_shards; ++index)
    if (!files.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  if (!missing.empty())
    throw UserError(fmt::format(fmt::runtime(missing.size() == 1 ? "shard {} is missing" : "shards {} are missing"),
                                text::listing(missing)));
}

}  // namespace

Report merge(std::vector<NamedReport> parts) {
  if (parts.size() == 1 && !parts.front().report.shard) return std::move(parts.front().report);
  require_each_shard_once(parts);
  Report whole = parts.front().report;
  whole.entries.clear();
  whole.shard.reset();
  std::map<std::pair<std::string, std::size_t>, std::size_t> idle_in;
  for (auto& [file, part] : parts) {
    std::move(part.entries.begin(), part.entries.end(), std::back_inserter(whole.entries));
    std::erase_if(whole.project.passed.edit(),
                  [&passed = *part.project.passed](auto rule) { return !passed.contains(rule); });
    whole.project.skipped.edit().merge(part.project.skipped.edit());
    std::vector<checks::Finding> due = std::move(part.shard->stale);
    for (checks::Finding& finding : part.shard->idle)
      if (++idle_in[{finding.path, finding.line}] == parts.size()) due.push_back(std::move(finding));
    whole.project.absorb({.findings = std::move(due)});
  }
  return whole;
}

}  // namespace animaudit::reports
