#include "runner/audit/check_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runner/audit/notebook.hpp"
#include "runner/audit/scheduler.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/gate/cache.hpp"
#include "runner/gate/selection.hpp"
#include "runner/gate/shards.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

using Need = Selection::Need;

/// The search and the project's rules always see all that was named. A shard or a set of changes only narrows which
/// assets are audited and which findings are kept, so that a part of a run says what the whole would.
class CheckRun {
 public:
  explicit CheckRun(const Workspace& workspace) : workspace_(workspace) {
    // Otherwise a release would pass on its sources alone when the folder of its package is empty.
    if (workspace_.policy().profile == checks::Profile::release)
      for (const std::string& root : roots_)
        if (discovery_.barren_roots.contains(root)) refuse_empty_run({root});
    std::vector<Pairing> pairings = index_.pairings(unpaired_);
    for (const SurveyKind* kind : survey_kinds()) {
      surveys_.push_back(kind->make(workspace_, discovery_, discovery_.sighted.at(kind)));
      surveys_.back()->add_pairings(pairings);
    }
    has_pairs_ = !workspace_.config().pairs.empty() || !pairings.empty();
    tasks_ = plan_tasks(files_, pairings);
  }

  reports::Report run() && {
    select();
    audit();
    judge_project();
    if (files_.empty() && report_.project.findings.empty() && !report_.since) refuse_empty_run(roots_);
    conclude(report_, workspace_, roots_, acceptance_);
    return std::move(report_);
  }

 private:
  void select() {
    if (auto changes = Selection::changes_for(workspace_, setting_.goldens)) {
      if (files_.empty() && changes->paths().empty()) refuse_empty_run(roots_);
      selection_.emplace(std::move(*changes), workspace_, files_, tasks_, unpaired_.files);
      for (std::size_t survey = 0; survey < surveys_.size(); ++survey) {
        Notebook::Page notes(notebook_, survey);
        surveys_[survey]->select(*selection_, notes);
      }
      report_.since = request_.since.value_or("");
    }
    if (!request_.shard.empty()) {
      std::string shared = fmt::format("check\n{}\n{}\n", report_.since.value_or("(all)"), acceptance_.baseline_text());
      for (const Found& found : files_) shared += fmt::format("{}\n{}\n", found.path, found.size);
      report_.shard = shard_of(workspace_, shared);
    }
    std::vector<std::string> names;
    names.reserve(tasks_.size());
    for (const Task& task : tasks_) names.push_back(files_[task.files.front()].path);
    is_in_shard_ = share_of(report_.shard, names);
  }

  bool concerns_project() const { return !selection_ || selection_->concerns_project(); }
  Need need_of(std::size_t task) const {
    return !is_in_shard_[task] ? Need::none : selection_ ? selection_->need(task) : Need::sure;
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
    if (cache && request_.verbose) request_.tell(fmt::format("the cache had {} of the assets", cache->assets_reused()));
  }

  void gather(TaskResult result) {
    notebook_.add(result);
    std::move(result.entries.begin(), result.entries.end(), std::back_inserter(report_.entries));
    std::move(result.unpaired.begin(), result.unpaired.end(), std::back_inserter(unpaired_.files));
    std::move(result.without_golden.begin(), result.without_golden.end(), std::back_inserter(inventory_.added));
    clips_.merge(result.clips);
  }

  void judge_project() {
    if (!concerns_project() && report_.entries.empty() && !selection_->has_watched_changes()) return;
    std::set<std::string> audited;
    for (const reports::Entry& entry : report_.entries) audited.insert(entry.path);
    const checks::ConfiguredPatterns patterns = index_.patterns(clips_);
    Views summaries;
    for (std::size_t survey = 0; survey < surveys_.size(); ++survey) {
      Notebook::Page notes(notebook_, survey);
      for (const View& summary : surveys_[survey]->finish(notes)) summaries.push_back(summary);
      report_.inputs.merge(surveys_[survey]->inputs());
    }
    if (!patterns.patterns.empty()) summaries.push_back(View::of(patterns));
    if (has_pairs_) summaries.push_back(View::of(unpaired_));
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

  const Workspace& workspace_;
  const Request& request_ = workspace_.request();
  std::vector<std::string> roots_ = workspace_.roots(request_.paths);
  Discovery discovery_ = discover(workspace_, roots_);
  const std::vector<Found>& files_ = discovery_.files;
  Acceptance acceptance_{workspace_, roots_, &discovery_};
  std::unique_ptr<GoldenStore> goldens_ =
      workspace_.config().golden_folder ? std::make_unique<GoldenStore>(workspace_) : nullptr;
  ProjectIndex index_{workspace_, roots_, discovery_};
  std::vector<std::unique_ptr<Survey>> surveys_;
  TaskSetting setting_{workspace_, goldens_.get(), files_, surveys_};
  std::deque<Auditor> auditors_ = make_auditors(workspace_);
  Notebook notebook_{setting_, auditors_};

  std::vector<Task> tasks_;
  std::optional<Selection> selection_;
  std::vector<bool> is_in_shard_;

  bool has_pairs_ = false;
  checks::Unpaired unpaired_;
  checks::Inventory inventory_;
  std::set<std::string> clips_;
  reports::Report report_{.command = "check"};
};

}  // namespace

reports::Report run_check(const Workspace& workspace) { return CheckRun(workspace).run(); }

}  // namespace animaudit::runner
