#include "reports/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "oracles/io/digest.hpp"

namespace animaudit::reports {
namespace {

using checks::Finding;
using checks::Severity;

void order_findings(std::vector<Finding>& findings) {
  const auto key = [](const Finding& f) {
    return std::tuple(-static_cast<int>(*f.severity), -f.weight, std::string_view(f.rule), std::string_view(f.clip),
                      f.frames ? f.frames->first : 0, f.line);
  };
  std::stable_sort(findings.begin(), findings.end(),
                   [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
}

/// Never from the line, the message or the value, which change while the fault stays the same. Findings that are
/// otherwise alike are numbered, since some consumers fold equal fingerprints into one.
void add_fingerprints(std::vector<Finding>& findings) {
  std::map<std::string, std::size_t> seen;
  for (Finding& finding : findings) {
    const std::string identity =
        fmt::format("{}\n{}\n{}\n{}", finding.rule, finding.path, finding.clip, finding.subject);
    finding.fingerprint = io::sha256(fmt::format("{}\n{}", identity, seen[identity]++)).substr(0, 32);
  }
}

}  // namespace

std::string_view tool_version() { return ANIMAUDIT_VERSION; }

std::string_view name_of(Change change) {
  constexpr std::array<std::string_view, 6> names{"unreadable", "removed",         "changed",
                                                  "added",      "partly-compared", "equivalent"};
  return names[static_cast<std::size_t>(change)];
}

const Finding* Entry::worst_change() const {
  const auto worst = std::max_element(outcome.findings.begin(), outcome.findings.end(),
                                      [](const Finding& a, const Finding& b) { return a.weight < b.weight; });
  return worst != outcome.findings.end() && worst->weight > 0 ? &*worst : nullptr;
}

void Report::complete() {
  std::map<std::string, std::size_t> index;
  for (std::size_t i = 0; i < entries.size(); ++i) index.emplace(entries[i].path, i);
  for (Finding& finding : project.findings) {
    const auto [place, is_new] = index.emplace(finding.path, entries.size());
    if (is_new) entries.push_back({.path = finding.path});
    checks::Outcome& outcome = entries[place->second].outcome;
    outcome.passed.erase(finding.rule);
    outcome.findings.push_back(std::move(finding));
  }
  project.findings.clear();

  for (Entry& entry : entries) {
    order_findings(entry.outcome.findings);
    add_fingerprints(entry.outcome.findings);
  }
  const auto key = [](const Entry& entry) {
    const Finding* worst = entry.change ? entry.worst_change() : nullptr;
    return std::tuple(entry.change.value_or(Change::equivalent), worst != nullptr ? -worst->weight : 0,
                      std::string_view(entry.path));
  };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
}

std::vector<Ranked> Report::gravest_first() const {
  std::vector<Ranked> all;
  for (const Entry& entry : entries)
    for (const Finding& finding : entry.outcome.findings) all.push_back({&finding, &entry});
  std::stable_sort(all.begin(), all.end(),
                   [](const Ranked& a, const Ranked& b) { return a.finding->severity > b.finding->severity; });
  return all;
}

Summary Report::summary() const {
  Summary total;
  for (const Entry& entry : entries) {
    total.assets += entry.kind.empty() ? 0U : 1U;
    for (const Finding& finding : entry.outcome.findings) {
      ++(finding.severity == Severity::error     ? total.errors
         : finding.severity == Severity::warning ? total.warnings
                                                 : total.notes);
      total.passed &= !fails_gate(finding);
    }
  }
  total.passed &= total.assets > 0;
  return total;
}

std::string describe(const motion::FrameRange& frames) {
  return frames.count() == 1 ? fmt::format("frame {}", frames.first)
                             : fmt::format("frames {}-{}", frames.first, frames.last);
}

std::string location_of(const Finding& finding) {
  return finding.line > 0 ? fmt::format("{}:{}", finding.path, finding.line) : finding.path;
}

}  // namespace animaudit::reports
