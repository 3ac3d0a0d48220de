#include "runner/audit/check_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>
#include <utility>

#include "checks/rules.hpp"
#include "oracles/io/path.hpp"
#include "runner/audit/notebook.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/gate/cache.hpp"
#include "runner/gate/selection.hpp"
#include "runner/gate/shards.hpp"
#include "runner/git/revision.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {
namespace {

using Need = Selection::Need;

/// The configuration is found from the working directory, which people easily take for that of the paths they name.
void mention_unused_configs(const Workspace& workspace, const std::vector<std::string>& roots) {
  const std::string& here = workspace.policy().working_directory;
  std::set<std::string> seen;
  for (const std::string& root : roots) {
    for (std::string folder = workspace.absolute(root); !path::is_within(here, folder) && seen.insert(folder).second;
         folder = path::parent(folder)) {
      const std::string config = path::relative(path::join(folder, config_name), here);
      if (workspace.source().stat(config).type == io::EntryType::file && config != workspace.config().path)
        workspace.request().tell(
            fmt::format("{0} is not used; to use it, run in its folder or pass --config {0}", config));
    }
  }
}

/// Git walks the folders while we do. Nothing without `--since`.
std::future<git::Comparison> ask_git(const Workspace& workspace) {
  const std::optional<std::string>& revision = workspace.request().since;
  if (!revision) return {};
  return std::async(std::launch::async, [folder = workspace.policy().working_directory, name = *revision] {
    const git::Repository repository(folder);
    return git::Comparison(repository, repository.fork_point(name));
  });
}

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
    is_audited_.resize(tasks_.size());
    for (std::size_t task = 0; task < tasks_.size(); ++task)
      for (const std::size_t file : tasks_[task].files) task_of_file_[file] = task;
  }

  reports::Report run() && {
    mention_unused_configs(workspace_, roots_);
    mention_ignored_folders(workspace_, discovery_);
    select();
    audit_due();
    judge_project();
    if (cache_) finish_cache();
    if (files_.empty() && !has_project_fault() && !report_.since) refuse_empty_run(roots_);
    conclude(report_, workspace_, roots_, acceptance_, [&] { return audit_the_rest(); });
    return std::move(report_);
  }

 private:
  void select() {
    if (comparing_.valid())
      since_.emplace(comparing_.get(), workspace_.policy().working_directory, *discovery_.listings);
    if (auto changes = Selection::changes_for(workspace_, discovery_, setting_.goldens, since_ ? &*since_ : nullptr)) {
      if (files_.empty() && changes->paths().empty()) refuse_empty_run(roots_);
      selection_.emplace(std::move(*changes), workspace_, files_, tasks_, unpaired_.files);
      setting_.keeps_observed = true;
      notebook_.watch(selection_->changes());
      for (std::size_t survey = 0; survey < surveys_.size(); ++survey) {
        Notebook::Page notes(notebook_, survey);
        surveys_[survey]->select(*selection_, notes);
      }
      report_.since = request_.since.value_or("");
    }
    if (!request_.shard.empty()) {
      std::string shared = fmt::format("check\n{}\n{}\n", report_.since.value_or("(all)"), acceptance_.baseline_text());
      for (const FoundFile& found : files_) shared += fmt::format("{}\n{}\n", found.path, found.size);
      report_.shard = shard_of(workspace_, shared, files_);
    }
    std::vector<std::string> names;
    names.reserve(tasks_.size());
    for (const Task& task : tasks_) names.push_back(files_[task.files.front()].path);
    is_in_shard_ = share_of(report_.shard, names);
  }

  Need need_of(std::size_t task) const {
    return !is_in_shard_[task] ? Need::none : selection_ ? selection_->need(task) : Need::sure;
  }

  template <class Predicate>
  std::vector<std::size_t> unaudited_tasks(Predicate is_wanted) const {
    std::vector<std::size_t> due;
    for (std::size_t task = 0; task < tasks_.size(); ++task)
      if (!is_audited_[task] && is_wanted(task)) due.push_back(task);
    return due;
  }

  std::vector<TaskResult> audit(const std::vector<std::size_t>& due) {
    std::vector<std::uint64_t> costs(due.size());
    for (std::size_t i = 0; i < due.size(); ++i)
      for (const std::size_t file : tasks_[due[i]].files) costs[i] += files_[file].size;
    if (!workspace_.config().cache.empty() && !due.empty() && !cache_) cache_.emplace(workspace_, files_);

    std::vector<TaskResult> results(due.size());
    run_tasks(costs, workspace_.jobs(), [&](std::size_t i, std::size_t worker) {
      const std::string key = cache_ ? cache_->key_of(tasks_[due[i]]) : "";
      std::optional<TaskResult> result = key.empty() ? std::nullopt : cache_->find(key);
      if (!result) {
        result = audit_task(setting_, tasks_[due[i]], auditors_[worker]);
        // A result from the cache would not say what could not be read for it.
        if (!key.empty() && auditors_[worker].unread().why.empty()) cache_->keep(key, *result);
      }
      if (!selection_) result->observed.clear();
      results[i] = std::move(*result);
    });
    return results;
  }

  void audit_due() {
    const std::vector<std::size_t> due = unaudited_tasks([&](std::size_t task) { return need_of(task) != Need::none; });
    std::vector<TaskResult> results = audit(due);
    report_.entries.reserve(results.size());
    for (std::size_t i = 0; i < due.size(); ++i) {
      if (need_of(due[i]) == Need::sure || selection_->changes().touch(results[i].observed))
        gather(due[i], std::move(results[i]));
    }
  }

  void gather(std::size_t task, TaskResult result) {
    is_audited_[task] = true;
    notebook_.add(result);
    std::move(result.entries.begin(), result.entries.end(), std::back_inserter(report_.entries));
    std::move(result.unpaired.begin(), result.unpaired.end(), std::back_inserter(unpaired_.files));
    std::move(result.without_golden.begin(), result.without_golden.end(), std::back_inserter(inventory_.added));
    clips_.merge(result.clips);
  }

  reports::Report audit_the_rest() {
    reports::Report rest;
    for (TaskResult& result : audit(unaudited_tasks([](std::size_t) { return true; })))
      std::move(result.entries.begin(), result.entries.end(), std::back_inserter(rest.entries));
    rest.complete();
    return rest;
  }

  void finish_cache() const {
    cache_->trim();
    if (request_.verbose) request_.tell(fmt::format("the cache had {} of the assets", cache_->assets_reused()));
  }

  bool has_project_fault() const {
    return std::any_of(report_.project.findings.begin(), report_.project.findings.end(),
                       [](const checks::Finding& finding) { return finding.rule != "file.absent"; });
  }

  std::optional<std::size_t> task_of(const std::string& path) const {
    const auto file = index_of(files_, path);
    return file ? std::optional(task_of_file_[*file]) : std::nullopt;
  }

  /// A finding on an asset goes with that asset, and the first shard takes the rest.
  void add_project_outcome(checks::Outcome outcome, bool is_affected) {
    const bool takes_the_rest = !report_.shard || report_.shard->index == 1;
    std::erase_if(outcome.findings, [&](const checks::Finding& finding) {
      if (const auto task = task_of(finding.path)) return !is_audited_[*task];
      return !takes_the_rest || !(is_affected || selection_->is_due(finding.path));
    });
    report_.project.absorb(std::move(outcome));
  }

  /// All that a survey finds counts once a change touches what it read, on whichever asset the finding lies.
  void judge_surveys() {
    std::vector<std::pair<checks::Outcome, bool>> outcomes;
    std::set<std::size_t> implicated;
    for (std::size_t survey = 0; survey < surveys_.size(); ++survey) {
      Notebook::Page notes(notebook_, survey);
      const Views summaries = surveys_[survey]->finish(notes);
      notes.discard();
      checks::Outcome outcome = auditors_.front().engine().audit_project(summaries);
      surveys_[survey]->release();
      const io::Observations observed = surveys_[survey]->observed();
      for (const auto& [path, asked] : observed)
        if (asked.content || asked.listing) report_.inputs.insert(path);
      const bool is_affected =
          !selection_ || selection_->has_removals() || notes.is_touched() || selection_->changes().touch(observed);
      for (const checks::Finding& finding : outcome.findings)
        if (const auto task = task_of(finding.path); task && is_affected) implicated.insert(*task);
      outcomes.emplace_back(std::move(outcome), is_affected);
    }
    const std::vector<std::size_t> due =
        unaudited_tasks([&](std::size_t task) { return is_in_shard_[task] && implicated.contains(task); });
    std::vector<TaskResult> results = audit(due);
    for (std::size_t i = 0; i < due.size(); ++i) gather(due[i], std::move(results[i]));
    for (const auto& survey : surveys_) survey->reconsider(report_);
    for (auto& [outcome, is_affected] : outcomes) add_project_outcome(std::move(outcome), is_affected);
  }

  /// Leaves out the assets, which have findings of their own.
  checks::Outcome outcome_of(io::UnreadFiles unread) const {
    std::erase_if(unread.why, [&](const auto& file) {
      return index_of(files_, file.first) || is_excluded(workspace_, file.first);
    });
    return unread.why.empty() ? checks::Outcome{} : auditors_.front().engine().audit_project({View::of(unread)});
  }

  /// Every shard makes the surveys, but only this one may have met what lies beside its assets.
  void judge_unread() {
    io::UnreadFiles by_surveys;
    for (const auto& survey : surveys_) by_surveys.why.merge(survey->unread().why);
    io::UnreadFiles by_audits;
    for (const Auditor& auditor : auditors_)
      for (const auto& [path, why] : auditor.unread().why)
        if (!by_surveys.why.contains(path)) by_audits.why.emplace(path, why);
    add_project_outcome(outcome_of(std::move(by_surveys)), true);
    report_.project.absorb(outcome_of(std::move(by_audits)));
  }

  /// Whether one finding now stands for all the assets. The first shard has it, whichever assets that one audits.
  bool sum_up_unblessed_project() {
    const checks::Policy& policy = workspace_.policy();
    const auto needs_golden = [&](const std::string& path) {
      return policy.settings_for(checks::golden_new, policy.layers_for(path)).enabled;
    };
    const bool is_due =
        report_.shard ? !selection_ : std::any_of(inventory_.added.begin(), inventory_.added.end(), needs_golden);
    if (!is_due || !goldens_->is_empty()) return false;
    inventory_.added.clear();
    inventory_.unblessed_project = workspace_.config().path;
    return true;
  }

  void look_back() {
    const auto show = [&](const History& history) {
      for (const auto& survey : surveys_) survey->look_back(history);
    };
    if (goldens_) show(history_of_goldens(workspace_, *goldens_, inventory_.removed));
    if (!since_) return;
    // The commit's tree is read only if a survey asks for a file that changed.
    const git::Since& since = *since_;
    const git::Changes changes =
        selection_ ? selection_->changes() : git::Changes(workspace_.source(), since.repository, since.differences);
    std::optional<git::Revision> revision;
    History history{.name = request_.since.value_or(""),
                    .read = [&](const std::string& path, const History::Visit& visit) {
                      if (!changes.has(path)) return;
                      if (!revision) revision.emplace(since.commit, workspace_.policy().working_directory);
                      read_asset(Workspace(workspace_, *revision), path, visit);
                    }};
    history.is_unchanged = [&](const std::string& path) { return !changes.has(path); };
    for (const std::string& path : changes.paths())
      if (workspace_.source().stat(path).type == io::EntryType::missing && would_be_searched(workspace_, roots_, path))
        history.removed.push_back(path);
    show(history);
  }

  void judge_project() {
    if (selection_ && selection_->is_idle() && report_.entries.empty()) return;
    if (goldens_) inventory_.removed = goldens_->orphans(roots_, files_);
    look_back();
    judge_surveys();
    judge_unread();
    bool is_affected = !selection_ || selection_->concerns_project();
    if (!is_affected && report_.entries.empty() && !selection_->has_expired_waivers()) return;

    const checks::ConfiguredPatterns patterns = index_.patterns(clips_);
    Views summaries;
    if (!patterns.patterns.empty()) summaries.push_back(View::of(patterns));
    if (has_pairs_) summaries.push_back(View::of(unpaired_));
    if (goldens_) {
      is_affected |= sum_up_unblessed_project();
      summaries.push_back(View::of(inventory_));
    }
    add_project_outcome(auditors_.front().engine().audit_project(summaries), is_affected);
  }

  const Workspace& workspace_;
  const Request& request_ = workspace_.request();
  std::future<git::Comparison> comparing_ = ask_git(workspace_);
  std::vector<std::string> roots_ = workspace_.roots(request_.paths);
  std::unique_ptr<GoldenStore> goldens_ =
      workspace_.config().golden_folder ? std::make_unique<GoldenStore>(workspace_) : nullptr;
  /// With `--since`, a large baseline takes as long to read as the search does.
  std::future<Acceptance> accepting_ = std::async(request_.since ? std::launch::async : std::launch::deferred,
                                                  [this] { return Acceptance(workspace_, roots_, &discovery_); });
  Discovery discovery_ = discover(workspace_, roots_, goldens_.get(), survey_kinds());
  const std::vector<FoundFile>& files_ = discovery_.files;
  Acceptance acceptance_ = accepting_.get();
  ProjectIndex index_{workspace_, roots_, discovery_};
  std::vector<std::unique_ptr<Survey>> surveys_;
  TaskSetting setting_{workspace_, goldens_.get(), files_, surveys_, !workspace_.config().cache.empty()};
  std::deque<Auditor> auditors_ = make_auditors(workspace_);
  Notebook notebook_{setting_, auditors_};

  std::vector<Task> tasks_;
  std::optional<git::Since> since_;
  std::optional<Selection> selection_;
  std::vector<std::size_t> task_of_file_ = std::vector<std::size_t>(files_.size());
  std::optional<Cache> cache_;
  std::vector<bool> is_in_shard_;
  std::vector<bool> is_audited_;

  bool has_pairs_ = false;
  checks::Unpaired unpaired_;
  checks::Inventory inventory_;
  std::set<std::string> clips_;
  reports::Report report_{.command = "check"};
};

}  // namespace

reports::Report run_check(const Workspace& workspace) { return CheckRun(workspace).run(); }

}  // namespace animaudit::runner
