#include "runner/playback.hpp"

#include "oracles/io/json.hpp"
#include "reports/playback/playback.hpp"
#include "runner/auditor.hpp"
#include "runner/golden_store.hpp"

namespace animaudit::runner {

Json load_playback(const Workspace& workspace, const reports::Entry& entry) {
  const Auditor auditor(workspace);
  const auto file = auditor.load(identify(workspace, entry.path));
  const auto is_against_golden = [](const checks::Finding& finding) { return finding.rule.starts_with("golden."); };
  const auto& findings = entry.outcome.findings;
  std::unique_ptr<Viewable> old;
  if (!entry.old_path.empty()) {
    old = auditor.load(identify(workspace, entry.old_path));
  } else if (!entry.change && workspace.config().golden_folder &&
             std::any_of(findings.begin(), findings.end(), is_against_golden)) {
    old = GoldenStore(workspace).load(workspace.source(), entry.path);
  }
  try {
    return reports::playback_of(
        {entry, workspace.source(), file->views(), old ? old->views() : Views{}, entry.old_path.empty()});
  } catch (const io::ReadError&) {
    return {};
  }
}

}  // namespace animaudit::runner
