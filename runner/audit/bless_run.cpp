#include "runner/audit/bless_run.hpp"

#include <fmt/format.h>

#include <numeric>

#include "checks/registry.hpp"
#include "oracles/packages.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/gate/acceptance.hpp"
#include "runner/surveys/checkout_survey.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {
namespace {

/// The rules that judged an asset, and so must be able to judge it from now on. A contract is the user's to take back,
/// and whether to draw is up to each run.
std::set<std::string_view> rules_to_hold(const checks::Outcome& outcome, const checks::Policy& policy) {
  std::vector<const checks::Layer*> layers;
  layers.reserve(policy.layers.size());
  for (const checks::Layer& layer : policy.layers) layers.push_back(&layer);
  std::set<std::string_view> rules;
  for (const checks::Rule* rule : checks::registry()) {
    if (rule->family() == "visual" || !outcome.has_judged(rule->id)) continue;
    const checks::OptionValues values = policy.settings_for(*rule, layers).values;
    const auto is_declared = [&](const checks::Option* option) {
      return option->is_contract && checks::find_setting(values, *option) != nullptr;
    };
    if (std::none_of(rule->options.begin(), rule->options.end(), is_declared)) rules.insert(rule->id);
  }
  return rules;
}

using Objections = std::map<std::string, checks::Outcome>;

/// By asset, the errors that its change causes in the project around it and that no waiver accepts.
Objections standing_objections(const Workspace& workspace, const std::vector<std::string>& roots,
                               const std::vector<FoundFile>& files, const History& history) {
  reports::Report report{.command = "check", .since = ""};
  for (auto& [asset, outcome] : objections_to(workspace, files, history))
    if (outcome.has_error()) report.entries.push_back({.path = asset, .outcome = std::move(outcome)});
  if (report.entries.empty()) return {};
  report.complete();
  Acceptance(workspace, roots, nullptr).apply(report);
  Objections standing;
  for (const reports::Entry& entry : report.entries)
    for (const checks::Finding& finding : entry.outcome.findings)
      for (const auto& [asset, part] : finding.parts)
        if (finding.severity == checks::Severity::error) standing[asset].findings.push_back(finding);
  return standing;
}

class BlessRun {
 public:
  BlessRun(const Workspace& workspace, const GoldenStore& goldens, const Discovery& discovery)
      : workspace_(workspace),
        goldens_(goldens),
        discovery_(discovery),
        files_(discovery.files),
        blessings_(files_.size()) {}

  std::vector<Blessing> run(const std::vector<std::string>& roots, bool force) && {
    std::vector<std::size_t> first_ways;
    for (std::size_t file = 0; file < files_.size(); ++file)
      if (!files_[file].is_second_way) first_ways.push_back(file);
    for_each(first_ways, [&](std::size_t file, Auditor& auditor, reports::Entry& entry) {
      Auditor::Kept kept;
      entry.outcome = auditor.engine().audit(entry.path, auditor.load_once(files_[file], kept).views());
      judged_by_[file] = rules_to_hold(entry.outcome, workspace_.policy());
      const bool has_error = entry.outcome.has_error();
      if (force || !has_error) store(file, kept, !has_error);
    });
    const auto accept = [&](std::size_t file, Auditor& auditor, reports::Entry&) {
      Auditor::Kept kept;
      auditor.load_once(files_[file], kept);
      store(file, kept, true);
    };
    for_each(accepted_files(roots), accept);
    for_each(second_ways_to_blessed(), accept);
    std::erase_if(blessings_, [](const Blessing& blessing) { return blessing.path.empty(); });
    return std::move(blessings_);
  }

 private:
  template <class Work>
  void for_each(const std::vector<std::size_t>& due, Work work) {
    std::vector<std::uint64_t> costs;
    costs.reserve(due.size());
    for (const std::size_t file : due) costs.push_back(files_[file].size);
    run_tasks(costs, workspace_.jobs(), [&](std::size_t i, std::size_t worker) {
      Auditor& auditor = auditors_[worker];
      Blessing& blessing = blessings_[due[i]];
      blessing.path = files_[due[i]].path;
      blessing.outcome.absorb(
          auditor.make_entry(files_[due[i]], [&](reports::Entry& entry) { work(due[i], auditor, entry); }).outcome);
    });
  }

  /// A link is blessed along with the asset that it leads to.
  std::vector<std::size_t> second_ways_to_blessed() const {
    std::vector<std::size_t> due;
    if (std::none_of(files_.begin(), files_.end(), std::mem_fn(&FoundFile::is_second_way))) return due;
    std::set<std::string> blessed;
    for (const Blessing& blessing : blessings_)
      if (blessing.stored) blessed.insert(workspace_.source().identity(blessing.path));
    for (std::size_t file = 0; file < files_.size(); ++file)
      if (files_[file].is_second_way && blessed.contains(workspace_.source().identity(files_[file].path)))
        due.push_back(file);
    return due;
  }

  /// An asset whose damage is accepted must still be guarded, so it gets a digest if it has no snapshot.
  void store(std::size_t file, const Auditor::Kept& kept, bool is_accepted) {
    const FoundFile& found = files_[file];
    Blessing& blessing = blessings_[file];
    if (kept.file->asset() == nullptr) return;
    blessing.stored = goldens_.store(found.path, found.format->kind, *kept.file->asset(), judged_by_[file]);
    blessing.is_digest_only = !blessing.stored && is_accepted;
    if (blessing.is_digest_only)
      blessing.stored =
          goldens_.store_digest(found.path, found.format->kind, digest_of(workspace_.source(), kept.observed));
  }

  /// Those that were refused for errors which are all accepted. The others keep only the errors that are not.
  std::vector<std::size_t> accepted_files(const std::vector<std::string>& roots) {
    reports::Report refused{.command = "check", .since = ""};
    for (const Blessing& blessing : blessings_)
      if (!blessing.stored && blessing.outcome.has_error())
        refused.entries.push_back({.path = blessing.path, .outcome = blessing.outcome});
    if (refused.entries.empty()) return {};
    refused.complete();
    // A baseline may be configured before it is first written.
    const bool has_baseline = !workspace_.request().baseline.empty() ||
                              workspace_.source().stat(workspace_.config().baseline).type == io::EntryType::file;
    Acceptance(workspace_, roots, has_baseline ? &discovery_ : nullptr).apply(refused);

    std::vector<std::size_t> accepted;
    for (reports::Entry& entry : refused.entries) {
      const auto file = index_of(files_, entry.path);
      if (!file) continue;
      if (!entry.outcome.has_error()) accepted.push_back(*file);
      blessings_[*file].outcome = std::move(entry.outcome);
    }
    return accepted;
  }

  const Workspace& workspace_;
  const GoldenStore& goldens_;
  const Discovery& discovery_;
  const std::vector<FoundFile>& files_;
  std::vector<Blessing> blessings_;
  std::vector<std::set<std::string_view>> judged_by_{files_.size()};
  std::deque<Auditor> auditors_ = make_auditors(workspace_);
};

}  // namespace

Blessings run_bless(const Workspace& workspace, bool force) {
  if (workspace.config().path.empty())
    throw UserError("goldens are off, since there is no animaudit.toml; run `animaudit init` first");
  if (!workspace.config().golden_folder)
    throw UserError(fmt::format("goldens are off; turn them on with a [golden] table in {}", workspace.config().path));
  const GoldenStore goldens(workspace);
  const std::vector<std::string> roots = workspace.roots(workspace.request().paths);
  std::vector<std::string> present;
  for (const std::string& root : roots) {
    if (!workspace.is_in_project(root))
      throw UserError(fmt::format("{} lies outside the project of {}, so it has no place for a golden", root,
                                  workspace.config().path));
    // Naming an asset that is gone drops its golden.
    const bool is_gone = workspace.source().stat(root).type == io::EntryType::missing;
    if (!is_gone || workspace.request().paths.empty() || goldens.orphans({root}, {}).empty()) present.push_back(root);
  }
  Discovery discovery = discover(workspace, present, &goldens, {}, SecondWays::all);
  mention_ignored_folders(workspace, discovery);
  std::erase_if(discovery.files, [](const FoundFile& found) {
    return (found.failure && found.failure->fault == io::Fault::unsupported) || split_packaged(found.path);
  });
  std::vector<std::string> orphans = goldens.orphans(roots, discovery.files);
  drop_those_not_checked_out(workspace, orphans);
  if (discovery.files.empty() && orphans.empty()) refuse_empty_run(roots);

  Objections objections =
      force ? Objections{}
            : standing_objections(workspace, roots, discovery.files, history_of_goldens(workspace, goldens, orphans));
  std::erase_if(discovery.files, [&](const FoundFile& found) { return objections.contains(found.path); });
  std::erase_if(orphans, [&](const std::string& path) { return objections.contains(path); });

  std::vector<Blessing> assets = BlessRun(workspace, goldens, discovery).run(roots, force);
  for (auto& [path, outcome] : objections) assets.push_back({.path = path, .outcome = std::move(outcome)});
  for (const std::string& path : orphans) goldens.remove(path);
  goldens.sweep();
  return {std::move(assets), std::move(orphans)};
}

}  // namespace animaudit::runner
