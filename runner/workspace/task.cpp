#include "runner/workspace/task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "oracles/io/cbor.hpp"
#include "oracles/io/json.hpp"
#include "oracles/packages.hpp"
#include "oracles/stored/golden.hpp"

namespace animaudit::runner {
namespace {

/// What cannot be decoded now is a loss only if the golden has it.
bool has_lost_content(const Views& golden, const Views& now) {
  if (find_view<Undecoded>(now) == nullptr) return is_damaged(now);
  const auto is_in = [](const Views& views, const View& view) {
    return std::any_of(views.begin(), views.end(), [&](const View& each) {
      return each.type == view.type && each.clip == view.clip && each.data != nullptr;
    });
  };
  return std::any_of(golden.begin(), golden.end(), [&](const View& view) { return !is_in(now, view); });
}

/// The rules that judged the asset when it was blessed, and now pass over it.
void add_lost_rules(const Golden& golden, const checks::Outcome& now, std::vector<Diagnostic>& losses) {
  for (const std::string& rule : golden.judged_by())
    if (const auto skip = now.skipped->find(rule); skip != now.skipped->end() && !now.has_judged(rule))
      losses.push_back({rule, fmt::format("{} judged it when it was blessed, and now cannot: {}", rule, skip->second)});
}

class TaskRun {
 public:
  TaskRun(const TaskSetting& setting, const Task& task, Auditor& auditor)
      : workspace_(setting.workspace),
        goldens_(setting.goldens),
        files_(setting.files),
        surveys_(setting.surveys),
        keeps_observed_(setting.keeps_observed),
        task_(task),
        auditor_(auditor) {}

  TaskResult finish() && { return std::move(result_); }

  void summarise(const FoundFile& found) {
    add(auditor_.make_entry(found, [&](reports::Entry&) { take_notes(found); }));
  }

  void audit(const FoundFile& found) {
    add(auditor_.make_entry(found, [&](reports::Entry& entry) {
      const LoadedFile& file = take_notes(found);
      auditor_.describe(file, entry);
      if (found.is_second_way) return compare_with_golden(found, file, entry);
      entry.outcome = auditor_.engine().audit(found.path, file.views());
      if (goldens_ != nullptr && found.format != nullptr) compare_with_golden(found, file, entry);
      for (const Pairing& pairing : task_.pairings) {
        const bool is_mine =
            pairing.new_path == found.path || (pairing.old_path == found.path && !index_of(files_, pairing.new_path));
        if (is_mine) compare_pair(pairing, entry);
      }
    }));
  }

 private:
  void add(reports::Entry entry) {
    result_.entries.push_back(std::move(entry));
    if (keeps_observed_) io::absorb(result_.observed, auditor_.observed());
  }

  const LoadedFile& loaded(const FoundFile& found) { return auditor_.load_once(found, loaded_[found.path]); }

  const LoadedFile& take_notes(const FoundFile& found) {
    const LoadedFile& file = loaded(found);
    for (std::size_t survey = 0; survey < surveys_.size() && !found.is_second_way; ++survey)
      if (const Json note = surveys_[survey]->note(found, file, auditor_.observed()); !note.is_null())
        result_.notes.push_back({survey, found.path, io::to_cbor(note)});
    for (const View& view : file.views()) result_.clips.insert(view.clip);
    return file;
  }

  void compare_with_golden(const FoundFile& found, const LoadedFile& file, reports::Entry& entry) {
    const checks::Engine& engine = auditor_.engine();
    if (!workspace_.is_in_project(entry.path))
      return entry.outcome.absorb(
          engine.skip_comparison("same", entry.path, file.views(), "it lies outside the project"));
    if (split_packaged(entry.path))
      return entry.outcome.absorb(
          engine.skip_comparison("same", entry.path, file.views(), "a file in a package has no golden"));
    const auto golden = goldens_->load(auditor_.source(), entry.path);
    if (golden && !golden->digest().empty()) {
      // A golden of 0.2 has the digest of the very bytes.
      const io::Observations& read = loaded_[found.path].observed;
      const bool is_same = golden->digest() == digest_of(workspace_.source(), read) ||
                           golden->digest() == digest_of(workspace_.source(), read, io::sha256_of);
      return entry.outcome.absorb(engine.fail_comparison(
          entry.path,
          is_same ? ""
                  : "the file changed; it could not be played when it was blessed, so its golden has only its digest"));
    }
    const Views blessed = golden ? golden->views() : Views{};
    if (const Format& reader = stored::reader_for(blessed, *found.format); &reader != found.format) {
      const FoundFile as_then{.path = found.path, .format = &reader};
      return compare_with_golden(as_then, *auditor_.load(as_then), entry);
    }
    const stored::Comparable sides = stored::comparable(blessed, file.views());
    checks::Outcome comparison =
        blessed.empty() ? engine.skip_comparison("same", entry.path, file.views(), "it has no usable golden")
                        : engine.compare("same", entry.path, sides.golden, sides.asset);
    if (golden) {
      checks::GoldenState state{golden->damage(), sides.not_held, sides.losses};
      // A change that fails already is the likely cause, and says more.
      if (!is_damaged(file.views()) && !comparison.has_error()) add_lost_rules(*golden, entry.outcome, state.losses);
      entry.outcome.absorb(engine.audit(entry.path, {View::of(state)}));
      if (has_lost_content(sides.golden, sides.asset) && !entry.outcome.has_error())
        entry.outcome.absorb(engine.fail_comparison(entry.path, "the asset is too damaged to compare with its golden"));
    } else if ((!is_damaged(file.views()) || entry.is_unchecked) && find_view<PipelineInput>(file.views()) == nullptr) {
      result_.without_golden.push_back(entry.path);
    }
    entry.outcome.absorb(std::move(comparison));
  }

  void compare_pair(const Pairing& pairing, reports::Entry& entry) {
    const auto side = [&](const std::string& path) {
      const LoadedFile& file = loaded(identify(workspace_, path));

      const bool has_own_error = index_of(files_, path) && !file.is_foreign() &&
                                 auditor_.engine().explain_damage(path, file.views()).has_error();
      if (is_damaged(file.views()) && !has_own_error)
        result_.unpaired.push_back({entry.path, pairing.contract, fmt::format("{} cannot be read", path)});
      return file.views();
    };
    const Views before = side(pairing.old_path);
    const Views after = side(pairing.new_path);
    if (entry.path == pairing.new_path) entry.old_path = pairing.old_path;
    checks::Outcome outcome = auditor_.engine().compare(pairing.contract, pairing.new_path, before, after);
    if (!outcome.has_verdict() && outcome.skipped->empty() && !outcome.is_partial && !is_damaged(before) &&
        !is_damaged(after))
      result_.unpaired.push_back(
          {entry.path, pairing.contract, "the two files hold nothing that the contract compares"});
    for (checks::Finding& finding : outcome.findings)
      finding.message = fmt::format("against {}, {}", pairing.old_path, finding.message);
    entry.outcome.absorb(std::move(outcome));
  }

  const Workspace& workspace_;
  const GoldenStore* goldens_;
  const std::vector<FoundFile>& files_;
  const std::vector<std::unique_ptr<Survey>>& surveys_;
  bool keeps_observed_;
  const Task& task_;
  Auditor& auditor_;
  std::map<std::string, Auditor::Kept> loaded_;
  TaskResult result_;
};

}  // namespace

std::vector<Task> plan_tasks(const std::vector<FoundFile>& files, const std::vector<Pairing>& pairings) {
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

TaskResult audit_task(const TaskSetting& setting, const Task& task, Auditor& auditor) {
  TaskRun run(setting, task, auditor);
  for (const std::size_t file : task.files) run.audit(setting.files[file]);
  return std::move(run).finish();
}

TaskResult summarise(const TaskSetting& setting, const FoundFile& found, Auditor& auditor) {
  const Task none;
  TaskRun run(setting, none, auditor);
  run.summarise(found);
  return std::move(run).finish();
}

}  // namespace animaudit::runner
