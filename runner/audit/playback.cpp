#include "runner/audit/playback.hpp"

#include "oracles/io/json.hpp"
#include "reports/playback/playback.hpp"
#include "runner/audit/auditor.hpp"
#include "runner/audit/golden_store.hpp"

namespace animaudit::runner {

Json load_playback(const Workspace& workspace, const Workspace* past, const reports::Entry& entry) {
  const auto load = [](const Workspace& side, const std::string& path) {
    return Auditor(side).load(identify(side, path));
  };
  const Workspace& home = past != nullptr && entry.change == reports::Change::removed ? *past : workspace;
  const auto file = load(home, entry.path);
  const auto is_against_golden = [](const checks::Finding& finding) { return finding.rule.starts_with("golden."); };
  const auto& findings = entry.outcome.findings;
  std::unique_ptr<Viewable> old;
  if (!entry.old_path.empty()) {
    old = past != nullptr ? load(*past, entry.path) : load(workspace, entry.old_path);
  } else if (!entry.change && workspace.config().golden_folder &&
             std::any_of(findings.begin(), findings.end(), is_against_golden)) {
    old = GoldenStore(workspace).load(workspace.source(), entry.path);
  }
  try {
    return reports::playback_of(
        {entry, home.source(), file->views(), old ? old->views() : Views{}, entry.old_path.empty()});
  } catch (const io::ReadError&) {
    return {};
  }
}

}  // namespace animaudit::runner
