#include "runner/gate/baseline_migration.hpp"

#include <algorithm>

#include "oracles/stored/diagnoses.hpp"
#include "runner/gate/renames.hpp"

namespace animaudit::runner {
namespace {

bool stands_for(BaselineEntry line, const BaselineEntry& now) {
  const stored::Likeness likeness = stored::likeness_of({line.rule, line.frames}, {now.rule, now.frames});
  if (line.clip != now.clip || likeness == stored::Likeness::none) return false;
  line.rule = now.rule;
  line.severity = now.severity;
  return likeness == stored::Likeness::same_fault || line.covers(now);
}

/// `lines` are those of one asset. A line that still accepts a finding as it stands is left alone.
void migrate_lines(const std::vector<BaselineEntry*>& lines, const std::vector<BaselineEntry>& findings) {
  const auto is_in_use = [&](const BaselineEntry* line) {
    return std::any_of(findings.begin(), findings.end(), [&](const BaselineEntry& now) { return line->covers(now); });
  };
  for (const BaselineEntry& now : findings) {
    if (!stored::had_other_diagnosis(now.rule)) continue;
    if (std::any_of(lines.begin(), lines.end(), [&](const BaselineEntry* line) { return line->covers(now); })) continue;
    const auto earlier = std::find_if(lines.begin(), lines.end(), [&](const BaselineEntry* line) {
      return stands_for(*line, now) && !is_in_use(line);
    });
    if (earlier == lines.end()) continue;
    const BaselineEntry old = std::exchange(**earlier, now);
    std::tie((*earlier)->path, (*earlier)->digest, (*earlier)->line) = std::tie(old.path, old.digest, old.line);
  }
}

}  // namespace

std::vector<BaselineEntry> migrated(std::vector<BaselineEntry> lines, const std::vector<reports::Entry>& audited,
                                    const Workspace& workspace, const std::vector<FoundFile>& assets) {
  std::map<std::string, std::vector<BaselineEntry*>> by_place;
  for (BaselineEntry& line : lines) by_place[line.path].push_back(&line);
  std::optional<Renames> renames;
  for (const reports::Entry& entry : audited) {
    const auto& all = entry.outcome.findings;
    const auto is_rediagnosed = [](const checks::Finding& each) { return stored::had_other_diagnosis(each.rule); };
    if (lines.empty() || std::none_of(all.begin(), all.end(), is_rediagnosed)) continue;

    const std::string place = workspace.policy().in_project(entry.path);
    std::vector<BaselineEntry> findings;
    for (const checks::Finding& finding : all)
      if (finding.severity != checks::Severity::note) findings.push_back(BaselineEntry::of(finding, place));
    if (by_place.contains(place)) {
      migrate_lines(by_place[place], findings);
      continue;
    }
    if (!renames) renames.emplace(workspace, assets, lines);
    for (const std::string& former : renames->vacated_by_content(place)) migrate_lines(by_place[former], findings);
  }
  return lines;
}

}  // namespace animaudit::runner
