#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "checks/clip/sync.hpp"
#include "runner/android_survey.hpp"
#include "runner/auditor.hpp"
#include "runner/golden_store.hpp"
#include "runner/outputs.hpp"
#include "runner/project_index.hpp"
#include "runner/scheduler.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

/// Files that are tied by pairs are audited together, so that each is parsed once.
struct Task {
  std::vector<std::size_t> files;
  std::vector<Pairing> pairings;
  checks::Unpaired unpaired;
  std::vector<std::string> without_golden;
  std::vector<checks::BlendGroups::Member> blended;
  std::set<std::string> clips;
};

std::optional<std::size_t> index_of(const std::vector<Found>& files, const std::string& path) {
  const auto found = std::lower_bound(files.begin(), files.end(), path,
                                      [](const Found& file, const std::string& wanted) { return file.path < wanted; });
  return found != files.end() && found->path == path ? std::optional(static_cast<std::size_t>(found - files.begin()))
                                                     : std::nullopt;
}

std::vector<Task> plan_tasks(const std::vector<Found>& files, const std::vector<Pairing>& pairings) {
  std::vector<std::size_t> leader(files.size());
  std::iota(leader.begin(), leader.end(), std::size_t{0});
  const auto leader_of = [&](std::size_t file) {
    while (leader[file] != file) file = leader[file];
    return file;
  };
  for (const Pairing& pairing : pairings) {
    const auto a = index_of(files, pairing.old_path);
    const auto b = index_of(files, pairing.new_path);
    if (a && b) leader[leader_of(*a)] = leader_of(*b);
  }
  std::vector<Task> tasks(files.size());
  for (std::size_t file = 0; file < files.size(); ++file) tasks[leader_of(file)].files.push_back(file);
  for (const Pairing& pairing : pairings) {
    const auto audited = index_of(files, pairing.new_path);
    tasks[leader_of(audited ? *audited : *index_of(files, pairing.old_path))].pairings.push_back(pairing);
  }
  std::erase_if(tasks, [](const Task& task) { return task.files.empty(); });
  return tasks;
}

/// Otherwise a release would pass on its sources alone when the folder of its package is empty.
void require_assets_in_each(const std::vector<std::string>& roots, const Discovery& discovery) {
  for (const std::string& root : roots)
    if (discovery.barren_roots.contains(root)) refuse_empty_run({root});
}

class TaskRun {
 public:
  TaskRun(const Workspace& workspace, const GoldenStore* goldens, const std::vector<Found>& files, Auditor& auditor,
          AndroidSurvey& survey, Task& task)
      : workspace_(workspace), goldens_(goldens), files_(files), auditor_(auditor), survey_(survey), task_(task) {}

  reports::Entry audit(const Found& found) {
    return auditor_.make_entry(found, [&](reports::Entry& entry) {
      const LoadedFile& file = loaded(found);
      auditor_.describe(file, entry);
      survey_.note(found, file);
      for (const View& view : file.views()) task_.clips.insert(view.clip);
      for (auto& member : checks::blend_members(workspace_.policy(), found.path, file.views()))
        task_.blended.push_back(std::move(member));
      entry.outcome = auditor_.engine().audit(found.path, file.views());
      if (goldens_ != nullptr && found.format != nullptr) compare_with_golden(file, entry);
      for (const Pairing& pairing : task_.pairings) {
        const bool is_mine =
            pairing.new_path == found.path || (pairing.old_path == found.path && !index_of(files_, pairing.new_path));
        if (is_mine) compare_pair(pairing, entry);
      }
    });
  }

 private:
  const LoadedFile& loaded(const Found& found) {
    auditor_.note_dependency(found.path);
    std::unique_ptr<LoadedFile>& file = loaded_[found.path];
    if (!file) file = auditor_.load(found);
    return *file;
  }

  void compare_with_golden(const LoadedFile& file, reports::Entry& entry) {
    const checks::Engine& engine = auditor_.engine();
    if (!workspace_.is_in_project(entry.path))
      return entry.outcome.absorb(
          engine.skip_comparison("same", entry.path, file.views(), "it lies outside the project"));
    if (android::split_packaged(entry.path))
      return entry.outcome.absorb(
          engine.skip_comparison("same", entry.path, file.views(), "a file in a package has no golden"));
    const auto golden = goldens_->load(auditor_.source(), entry.path);
    if (golden) {
      entry.outcome.absorb(engine.audit(entry.path, {golden->state()}));
      if (is_damaged(file.views()) && !entry.outcome.has_error())
        entry.outcome.absorb(engine.fail_comparison(entry.path, "the asset is too damaged to compare with its golden"));
    } else if (!is_damaged(file.views())) {
      task_.without_golden.push_back(entry.path);
    }
    const Views before = golden ? golden->views() : Views{};
    entry.outcome.absorb(before.empty()
                             ? engine.skip_comparison("same", entry.path, file.views(), "it has no usable golden")
                             : engine.compare("same", entry.path, before, file.views()));
  }

  void compare_pair(const Pairing& pairing, reports::Entry& entry) {
    const auto side = [&](const std::string& path) {
      const LoadedFile& file = loaded(identify(workspace_, path));

      const bool has_own_error = index_of(files_, path) && !file.is_foreign() &&
                                 auditor_.engine().explain_damage(path, file.views()).has_error();
      if (is_damaged(file.views()) && !has_own_error)
        task_.unpaired.files.push_back({entry.path, pairing.contract, fmt::format("{} cannot be read", path)});
      return file.views();
    };
    const Views before = side(pairing.old_path);
    const Views after = side(pairing.new_path);
    if (entry.path == pairing.new_path) entry.old_path = pairing.old_path;
    checks::Outcome outcome = auditor_.engine().compare(pairing.contract, pairing.new_path, before, after);
    if (!outcome.has_verdict() && !outcome.is_partial && !is_damaged(before) && !is_damaged(after))
      task_.unpaired.files.push_back(
          {entry.path, pairing.contract, "the two files hold nothing that the contract compares"});
    for (checks::Finding& finding : outcome.findings)
      finding.message = fmt::format("against {}, {}", pairing.old_path, finding.message);
    entry.outcome.absorb(std::move(outcome));
  }

  const Workspace& workspace_;
  const GoldenStore* goldens_;
  const std::vector<Found>& files_;
  Auditor& auditor_;
  AndroidSurvey& survey_;
  Task& task_;
  std::map<std::string, std::unique_ptr<LoadedFile>> loaded_;
};

}  // namespace

int check(const Options& options) {
  const Workspace workspace(options);
  const Outputs outputs(options, workspace);
  const std::vector<std::string> roots = workspace.roots(options.paths);
  const Discovery discovery = discover(workspace, roots);
  const std::vector<Found>& files = discovery.files;
  if (workspace.policy().profile == checks::Profile::release) require_assets_in_each(roots, discovery);
  std::optional<GoldenStore> goldens;
  if (workspace.config().golden_folder) goldens.emplace(workspace);

  ProjectIndex index(workspace, roots, discovery);
  checks::Unpaired unpaired;
  std::vector<Pairing> pairings = index.pairings(unpaired);
  const std::optional<checks::CleanedClips> cleaned = index.add_cleanups(pairings);
  std::vector<Task> tasks = plan_tasks(files, pairings);
  std::vector<std::uint64_t> costs(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i)
    for (const std::size_t file : tasks[i].files) costs[i] += files[file].size;

  reports::Report report{.command = "check", .entries = std::vector<reports::Entry>(files.size())};
  std::deque<Auditor> auditors = make_auditors(workspace);
  AndroidSurvey survey(workspace, discovery);
  run_tasks(costs, workspace.jobs(), [&](std::size_t task, std::size_t worker) {
    TaskRun run(workspace, goldens ? &*goldens : nullptr, files, auditors[worker], survey, tasks[task]);
    for (const std::size_t file : tasks[task].files) report.entries[file] = run.audit(files[file]);
  });

  checks::Inventory inventory;
  checks::BlendGroups groups;
  std::set<std::string> clips;
  for (const Task& task : tasks) {
    groups.members.insert(groups.members.end(), task.blended.begin(), task.blended.end());
    clips.insert(task.clips.begin(), task.clips.end());
    inventory.added.insert(inventory.added.end(), task.without_golden.begin(), task.without_golden.end());
    unpaired.files.insert(unpaired.files.end(), task.unpaired.files.begin(), task.unpaired.files.end());
  }
  const checks::ConfiguredPatterns patterns = index.patterns(clips);
  Views summaries = survey.finish();
  report.inputs = survey.inputs();
  if (!patterns.patterns.empty()) summaries.push_back(View::of(patterns));
  if (!workspace.config().pairs.empty() || !pairings.empty()) summaries.push_back(View::of(unpaired));
  if (!groups.members.empty()) summaries.push_back(View::of(groups));
  checks::BundlelessAnimals animals{discovery.manifests};
  for (const reports::Entry& entry : report.entries)
    std::erase_if(animals.manifests,
                  [&](const std::string& manifest) { return entry.dependencies.contains(manifest); });
  if (!animals.manifests.empty()) summaries.push_back(View::of(animals));
  if (cleaned) summaries.push_back(View::of(*cleaned));
  if (goldens) {
    inventory.removed = goldens->orphans(roots);
    summaries.push_back(View::of(inventory));
  }
  report.project = auditors.front().engine().audit_project(summaries);
  return outputs.deliver(report, roots);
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
