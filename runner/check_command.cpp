#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/io/path.hpp"
#include "runner/gate/cache.hpp"
#include "runner/gate/selection.hpp"
#include "runner/gate/shards.hpp"
#include "runner/outputs.hpp"
#include "runner/scheduler.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

using Need = Selection::Need;

/// The search and the project's rules always see all that was named. A shard or a set of changes only narrows which
/// assets are audited and which findings are kept, so that a part of a run says what the whole would.
class CheckRun {
 public:
  explicit CheckRun(const Options& options) : options_(options) {
    // Otherwise a release would pass on its sources alone when the folder of its package is empty.
    if (workspace_.policy().profile == checks::Profile::release)
      for (const std::string& root : roots_)
        if (discovery_.barren_roots.contains(root)) refuse_empty_run({root});
    std::vector<Pairing> pairings = index_.pairings(unpaired_);
    cleaned_ = index_.add_cleanups(pairings);
    has_pairs_ = !workspace_.config().pairs.empty() || !pairings.empty();
    tasks_ = plan_tasks(files_, pairings);
  }

  int run() && {
    select();
    audit();
    judge_project();
    if (files_.empty() && report_.project.findings.empty() && !report_.since) refuse_empty_run(roots_);
    return outputs_.deliver(report_, roots_, acceptance_);
  }

 private:
  void select() {
    if (auto changes = Selection::changes_for(options_, workspace_, setting_.goldens)) {
      if (files_.empty() && changes->paths().empty()) refuse_empty_run(roots_);
      std::vector<checks::Unpaired::File> lonely = unpaired_.files;
      for (const std::string& fixed : cleaned_ ? cleaned_->without_raw : std::vector<std::string>{})
        lonely.push_back({.path = fixed, .missing_partner = path::join(path::parent(fixed), "raw.bvh")});
      selection_.emplace(std::move(*changes), workspace_, files_, tasks_, lonely);
      report_.since = options_.since.value_or("");
    }
    if (!options_.shard.empty()) {
      std::string shared = fmt::format("check\n{}\n{}\n", report_.since.value_or("(all)"), acceptance_.baseline_text());
      for (const Found& found : files_) shared += fmt::format("{}\n{}\n", found.path, found.size);
      report_.shard = shard_of(options_, workspace_, shared);
    }
    std::vector<std::string> names;
    names.reserve(tasks_.size());
    for (const Task& task : tasks_) names.push_back(files_[task.files.front()].path);
    is_in_shard_ = share_of(report_.shard, names);

    if (!report_.may_be_empty() || !concerns_project()) return;
    for (const TaskResult& result : skim_all([&](const Found& found) {
           return checks::may_blend(workspace_.policy(), found.path, found.format->names_its_clips);
         }))
      groups_.members.insert(groups_.members.end(), result.blended.begin(), result.blended.end());
    if (selection_) selection_->add_blend_groups(groups_.members);
  }

  bool concerns_project() const { return !selection_ || selection_->concerns_project(); }
  Need need_of(std::size_t task) const {
    return !is_in_shard_[task] ? Need::none : selection_ ? selection_->need(task) : Need::sure;
  }

  template <class Predicate>
  std::vector<TaskResult> skim_all(Predicate is_wanted) {
    std::vector<const Found*> wanted;
    for (const Found& found : files_)
      if (found.format != nullptr && is_wanted(found)) wanted.push_back(&found);
    std::vector<TaskResult> results(wanted.size());
    run_tasks(std::vector<std::uint64_t>(wanted.size()), workspace_.jobs(),
              [&](std::size_t i, std::size_t worker) { results[i] = skim(setting_, *wanted[i], auditors_[worker]); });
    return results;
  }

  void audit() {
    std::vector<std::size_t> due;
    std::vector<std::uint64_t> costs;
    for (std::size_t task = 0; task < tasks_.size(); ++task) {
      if (need_of(task) == Need::none) continue;
      due.push_back(task);
      costs.push_back(0);
      for (const std::size_t file : tasks_[task].files) costs.back() += files_[file].size;
    }
    std::optional<Cache> cache;
    if (!workspace_.config().cache.empty() && !due.empty()) cache.emplace(workspace_, files_);

    std::vector<TaskResult> results(due.size());
    run_tasks(costs, workspace_.jobs(), [&](std::size_t i, std::size_t worker) {
      const std::string key = cache ? cache->key_of(tasks_[due[i]]) : "";
      std::optional<TaskResult> result = key.empty() ? std::nullopt : cache->find(key);
      if (!result) {
        result = audit_task(setting_, tasks_[due[i]], auditors_[worker]);
        if (!key.empty()) cache->keep(key, *result);
      }
      if (need_of(due[i]) != Need::sure && !selection_->changes().touch(result->observed)) return;
      result->observed.clear();
      results[i] = std::move(*result);
    });
    report_.entries.reserve(results.size());
    for (TaskResult& result : results) gather(std::move(result));
    if (cache && options_.verbose)
      print_diagnostic(fmt::format("the cache had {} of the assets", cache->assets_reused()));
  }

  void gather(TaskResult result) {
    std::move(result.entries.begin(), result.entries.end(), std::back_inserter(report_.entries));
    std::move(result.unpaired.begin(), result.unpaired.end(), std::back_inserter(unpaired_.files));
    std::move(result.without_golden.begin(), result.without_golden.end(), std::back_inserter(inventory_.added));
    if (!report_.may_be_empty())
      groups_.members.insert(groups_.members.end(), result.blended.begin(), result.blended.end());
    clips_.merge(result.clips);
  }

  checks::BundlelessAnimals bundleless_animals(const std::set<std::string>& audited) {
    checks::BundlelessAnimals animals{discovery_.manifests};
    if (animals.manifests.empty()) return animals;
    const auto strike = [&](const reports::Entry& entry) {
      std::erase_if(animals.manifests,
                    [&](const std::string& manifest) { return entry.dependencies.contains(manifest); });
    };
    std::for_each(report_.entries.begin(), report_.entries.end(), strike);
    for (const TaskResult& result :
         skim_all([&](const Found& found) { return found.format->kind == "gesture" && !audited.contains(found.path); }))
      strike(result.entries.front());
    return animals;
  }

  void judge_project() {
    const auto is_new_animal = [&](const std::string& manifest) { return selection_->changes().has(manifest); };
    if (!concerns_project() && report_.entries.empty() &&
        std::none_of(discovery_.manifests.begin(), discovery_.manifests.end(), is_new_animal))
      return;
    std::set<std::string> audited;
    for (const reports::Entry& entry : report_.entries) audited.insert(entry.path);
    const checks::ConfiguredPatterns patterns = index_.patterns(clips_);
    Views summaries = survey_.finish();
    report_.inputs = survey_.inputs();
    if (!patterns.patterns.empty()) summaries.push_back(View::of(patterns));
    if (has_pairs_) summaries.push_back(View::of(unpaired_));
    std::stable_sort(groups_.members.begin(), groups_.members.end(),
                     [](const auto& a, const auto& b) { return a.path < b.path; });
    if (!groups_.members.empty()) summaries.push_back(View::of(groups_));
    const checks::BundlelessAnimals animals = bundleless_animals(audited);
    if (!animals.manifests.empty()) summaries.push_back(View::of(animals));
    if (cleaned_) summaries.push_back(View::of(*cleaned_));
    if (goldens_) {
      inventory_.removed = goldens_->orphans(roots_);
      summaries.push_back(View::of(inventory_));
    }
    report_.project = auditors_.front().engine().audit_project(summaries);

    // A finding on an asset goes with that asset, and the first shard takes the rest.
    const bool takes_the_rest = !report_.shard || report_.shard->index == 1;
    std::erase_if(report_.project.findings, [&](const checks::Finding& finding) {
      if (index_of(files_, finding.path)) return !audited.contains(finding.path);
      return !takes_the_rest || !(concerns_project() || selection_->changes().touch(finding.path));
    });
  }

  const Options& options_;
  Workspace workspace_{options_};
  Outputs outputs_{options_, workspace_};
  std::vector<std::string> roots_ = workspace_.roots(options_.paths);
  Discovery discovery_ = discover(workspace_, roots_);
  const std::vector<Found>& files_ = discovery_.files;
  Acceptance acceptance_{options_, workspace_, roots_, &discovery_};
  std::unique_ptr<GoldenStore> goldens_ =
      workspace_.config().golden_folder ? std::make_unique<GoldenStore>(workspace_) : nullptr;
  ProjectIndex index_{workspace_, roots_, discovery_};
  AndroidSurvey survey_{workspace_, discovery_};
  TaskSetting setting_{workspace_, goldens_.get(), files_, survey_};
  std::deque<Auditor> auditors_ = make_auditors(workspace_);

  std::vector<Task> tasks_;
  std::optional<Selection> selection_;
  std::vector<bool> is_in_shard_;

  bool has_pairs_ = false;
  checks::Unpaired unpaired_;
  std::optional<checks::CleanedClips> cleaned_;
  checks::BlendGroups groups_;
  checks::Inventory inventory_;
  std::set<std::string> clips_;
  reports::Report report_{.command = "check"};
};

}  // namespace

int check(const Options& options) {
  Options run = options;
  if (run.changed) run.changed_files = std::exchange(run.paths, {});
  return CheckRun(run).run();
}

int view(const Options& options) {
  Options as_check = options;
  as_check.reports.push_back("html=" + options.out);
  // The page was asked for and holds the verdict, so a failed gate is no failure of the command.
  if (check(as_check) == 2) return 2;
  print_diagnostic("wrote " + options.out);
  return 0;
}

}  // namespace animaudit::runner
