#include "reports/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "checks/registry.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::reports {
namespace {

using checks::Finding;
using checks::Severity;

/// To what JSON keeps, so that a report that was read back gives the same output in every format.
void settle(Finding& finding) {
  for (std::string* text : {&finding.message, &finding.subject}) *text = unicode::from_printable(*text);
  for (std::optional<double>* figure : {&finding.measured, &finding.limit})
    if (*figure) *figure = io::significant(**figure);
  finding.weight = io::significant(finding.weight);
  for (auto& [name, part] : finding.parts) part.size = io::significant(part.size);
}

std::string change_counts(const Report& report) {
  std::map<Change, std::size_t> counts;
  for (const Entry& entry : report.entries)
    if (entry.change) ++counts[*entry.change];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [change, count] : counts) parts.push_back(fmt::format("{} {}", count, name_of(change)));
  return parts.empty() ? "" : fmt::format(" ({})", text::join(parts, ", "));
}

void order_findings(std::vector<Finding>& findings) {
  const auto key = [](const Finding& f) {
    return std::tuple(-static_cast<int>(*f.severity), -f.weight, std::string_view(f.rule), std::string_view(f.clip),
                      f.frames ? f.frames->first : 0, f.line);
  };
  const auto is_before = [&](const Finding& a, const Finding& b) { return key(a) < key(b); };
  if (!std::is_sorted(findings.begin(), findings.end(), is_before))
    std::stable_sort(findings.begin(), findings.end(), is_before);
}

/// Never from the line, the message or the value, which change while the fault stays the same. Findings that are
/// otherwise alike are numbered, since some consumers fold equal fingerprints into one.
void add_fingerprints(std::vector<Finding>& findings) {
  std::map<std::string, std::size_t> seen;
  for (Finding& finding : findings) {
    if (!finding.fingerprint.empty()) continue;
    const std::string identity =
        fmt::format("{}\n{}\n{}\n{}", finding.rule, finding.path, finding.clip, finding.subject);
    finding.fingerprint = io::sha256(fmt::format("{}\n{}", identity, seen[identity]++)).substr(0, 32);
  }
}

/// Each bundle repeats the findings on the takes that it shares with the others. One stays: on the take's own entry, or
/// else on the first bundle's.
void drop_repeats(std::vector<Entry>& entries) {
  std::set<std::string> seen;
  for (const bool is_own_entry : {true, false}) {
    for (Entry& entry : entries) {
      const auto is_repeat = [&](const Finding& finding) {
        const checks::Rule* rule = checks::find_rule(finding.rule);
        return rule != nullptr && rule->is_on_shared_input && (finding.path == entry.path) == is_own_entry &&
               !seen.insert(finding.fingerprint).second;
      };
      std::erase_if(entry.outcome.findings, is_repeat);
      std::erase_if(entry.accepted, [&](const Accepted& accepted) { return is_repeat(accepted.finding); });
    }
  }
}

}  // namespace

std::string_view tool_version() { return ANIMAUDIT_VERSION; }

std::string_view name_of(Change change) {
  constexpr std::array<std::string_view, 7> names{"unreadable",      "removed",    "changed",  "added",
                                                  "partly-compared", "equivalent", "unchanged"};
  return names[static_cast<std::size_t>(change)];
}

const Finding* Entry::worst_change() const {
  const auto worst = std::max_element(outcome.findings.begin(), outcome.findings.end(),
                                      [](const Finding& a, const Finding& b) { return a.weight < b.weight; });
  return worst != outcome.findings.end() && worst->weight > 0 ? &*worst : nullptr;
}

void Report::complete() {
  std::unordered_map<std::string, std::size_t> index(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) index.emplace(entries[i].path, i);
  for (Finding& finding : project.findings) {
    const auto [place, is_new] = index.emplace(finding.path, entries.size());
    if (is_new) entries.push_back({.path = finding.path});
    checks::Outcome& outcome = entries[place->second].outcome;
    entries[place->second].is_unchecked |= finding.leaves_unchecked;
    if (outcome.passed->contains(finding.rule)) outcome.passed.edit().erase(finding.rule);
    outcome.findings.push_back(std::move(finding));
  }
  project.findings = std::vector<Finding>();

  for (Entry& entry : entries) {
    std::for_each(entry.outcome.findings.begin(), entry.outcome.findings.end(), settle);
    order_findings(entry.outcome.findings);
    add_fingerprints(entry.outcome.findings);
  }
  const auto key = [](const Entry& entry) {
    const Finding* worst = entry.change ? entry.worst_change() : nullptr;
    return std::tuple(entry.change.value_or(Change::equivalent), worst != nullptr ? -worst->weight : 0,
                      std::string_view(entry.path));
  };
  const auto is_before = [&](const Entry& a, const Entry& b) { return key(a) < key(b); };
  if (!std::is_sorted(entries.begin(), entries.end(), is_before)) std::sort(entries.begin(), entries.end(), is_before);
  drop_repeats(entries);
}

std::vector<Ranked> Report::gravest_first() const {
  std::vector<Ranked> all;
  for (const Entry& entry : entries)
    for (const Finding& finding : entry.outcome.findings) all.push_back({&finding, &entry});
  // A finding with no figure is a broken file or a broken contract, which comes before any matter of degree.
  const auto key = [](const Ranked& ranked) {
    return std::tuple(*ranked.finding->severity, !ranked.finding->measured, excess_of(*ranked.finding));
  };
  std::stable_sort(all.begin(), all.end(), [&](const Ranked& a, const Ranked& b) { return key(a) > key(b); });
  return all;
}

std::vector<RuleTally> Report::by_rule() const {
  std::map<std::pair<int, std::string_view>, std::map<std::string_view, std::size_t>> counts;
  for (const Entry& entry : entries)
    for (const Finding& finding : entry.outcome.findings)
      ++counts[{-static_cast<int>(*finding.severity), finding.rule}][finding.path];
  std::vector<RuleTally> tallies;
  for (const auto& [key, files] : counts) {
    tallies.push_back({.severity = static_cast<Severity>(-key.first), .rule = key.second, .files = files.size()});
    for (const auto& [path, count] : files) tallies.back().findings += count;
  }
  return tallies;
}

checks::QualityTable Report::quality() const {
  std::vector<checks::QualityRow::Regression> figures;
  for (const Entry& entry : entries)
    for (const checks::FigurePair& figure : entry.figures) figures.push_back({entry.path, figure});
  checks::QualityTable table = checks::QualityTable::of(std::move(figures));
  for (const Entry& entry : entries)
    for (std::size_t i = 0; entry.quality && i < entry.quality->losses.size(); ++i)
      table.losses.emplace_back(entry.path, entry.quality->losses[i]);
  return table;
}

Summary Report::summary() const {
  Summary total;
  for (const Entry& entry : entries) {
    total.assets += entry.kind.empty() ? 0U : 1U;
    total.not_checked += entry.is_unchecked ? 1U : 0U;
    for (const Finding& finding : entry.outcome.findings) {
      ++(finding.severity == Severity::error     ? total.errors
         : finding.severity == Severity::warning ? total.warnings
                                                 : total.notes);
      total.passed &= !fails_gate(finding);
    }
    for (const Accepted& accepted : entry.accepted) ++(accepted.waiver_reason.empty() ? total.baselined : total.waived);
  }
  total.passed &= total.assets > 0 || may_be_empty();
  return total;
}

std::string tally_of(const Report& report) {
  const Summary summary = report.summary();
  const std::string since = report.since.value_or("").empty() ? "" : " since " + *report.since;
  const std::string shard =
      report.shard ? fmt::format(" in shard {}/{}", report.shard->index, report.shard->count) : "";
  if (report.since && report.entries.empty()) return fmt::format("No asset changed{}{}.", since, shard);
  std::string tally = fmt::format("{}{}{}{}{}: {}, {}, {}", text::count_of(summary.assets, "asset"),
                                  report.since ? " touched by changes" + since : "",
                                  report.against.empty() ? "" : " against " + report.against, shard,
                                  change_counts(report), text::count_of(summary.errors, "error"),
                                  text::count_of(summary.warnings, "warning"), text::count_of(summary.notes, "note"));
  if (const auto [checked, unchecked] = report.names_in_code; checked + unchecked > 0)
    tally += fmt::format("; {} in code checked, {} not", text::count_of(checked, "name"), unchecked);
  if (summary.baselined > 0) tally += fmt::format("; {} in the baseline", summary.baselined);
  if (summary.waived > 0) tally += fmt::format("; {} waived", summary.waived);
  if (summary.not_checked > 0) tally += fmt::format("; {} not checked", text::count_of(summary.not_checked, "file"));
  return tally + ".";
}

double excess_of(const Finding& finding) {
  if (finding.weight > 0) return finding.weight;
  const double ratio = finding.measured && finding.limit ? std::abs(*finding.measured / *finding.limit) : 1;
  return std::isnan(ratio) ? 1 : std::max(ratio, 1 / ratio);
}

std::string placed_message(const Finding& finding) {
  return fmt::format("{}{}{}", finding.clip.empty() ? "" : text::quoted(finding.clip) + ": ",
                     finding.frames ? describe(*finding.frames) + ": " : "", finding.message);
}

std::string describe(const FrameRange& frames) {
  return frames.count() == 1 ? fmt::format("frame {}", frames.first)
                             : fmt::format("frames {}-{}", frames.first, frames.last);
}

std::string location_of(const Finding& finding) {
  return finding.line > 0 ? fmt::format("{}:{}", finding.path, finding.line) : finding.path;
}

}  // namespace animaudit::reports
