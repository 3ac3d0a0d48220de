#include "runner/audit/playback.hpp"

#include <fmt/core.h>

#include "checks/registry.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"
#include "reports/playback/playback.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {

namespace {

/// A finding may come from the cache, and most runs make no page, so its rule is run again to say what it saw.
reports::Entry with_evidence(reports::Entry entry, const Workspace& workspace, const Views& before,
                             const Views& after) {
  std::set<std::string> rules;
  for (const checks::Finding& finding : entry.outcome.findings)
    if ((finding.measured || finding.limit) && finding.picture.empty()) rules.insert(finding.rule);
  const auto identity = [](const checks::Finding& finding) {
    return std::tuple(finding.rule, finding.clip, finding.subject, finding.unit,
                      finding.frames ? finding.frames->first : 0);
  };
  Auditor auditor(workspace);
  std::map<decltype(identity({})), std::shared_ptr<const checks::Evidence>> found;
  for (const std::string& rule : rules)
    for (const checks::Finding& finding : auditor.engine().replay(*checks::find_rule(rule), entry.path, before, after))
      found.emplace(identity(finding), finding.evidence);
  for (checks::Finding& finding : entry.outcome.findings) finding.evidence = found[identity(finding)];
  return entry;
}

}  // namespace

Json load_playback(const Workspace& workspace, const Workspace* past, const reports::Entry& entry,
                   std::size_t most_floats) {
  const auto load = [](const Workspace& side, const std::string& path) {
    return Auditor(side).load(identify(side, path));
  };
  const Workspace& home = past != nullptr && entry.change == reports::Change::removed ? *past : workspace;
  const auto file = Auditor(home).load_to_show(identify(home, entry.path));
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
    const Views before = old ? old->views() : Views{};
    const reports::Entry shown = with_evidence(entry, home, before, file->views());
    return reports::playback_of({shown, home.source(), file->views(), before, entry.old_path.empty(), most_floats});
  } catch (const io::ReadError& error) {
    return {{"whyNot", fmt::format("It {}.", error.what())}};
  }
}

std::string load_source(const Workspace& workspace, const std::string& path) try {
  return unicode::decode_text(io::read_file(workspace.source(), path));
} catch (const io::ReadError&) {
  return "";
}

}  // namespace animaudit::runner
