#include "runner/audit/notebook.hpp"

#include "oracles/io/cbor.hpp"
#include "oracles/io/json.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {

void Notebook::add(TaskResult& result) {
  const bool is_touched = changes_ != nullptr && changes_->touch(result.observed);
  for (const reports::Entry& entry : result.entries) {
    const auto file = index_of(setting_.files, entry.path);
    if (!file) continue;
    is_noted_[*file] = true;
    if (is_touched) is_touched_[*file] = true;
  }
  for (Note& note : result.notes) notes_[note.survey][note.path] = std::move(note.content);
}

void Notebook::read_unnoted(const std::function<bool(const FoundFile&)>& is_wanted) {
  std::vector<const FoundFile*> due;
  for (std::size_t file = 0; file < setting_.files.size(); ++file) {
    const FoundFile& found = setting_.files[file];
    if (!is_noted_[file] && found.format != nullptr && is_wanted(found)) due.push_back(&found);
  }
  std::vector<TaskResult> results(due.size());
  run_tasks(std::vector<std::uint64_t>(due.size()), setting_.workspace.jobs(),
            [&](std::size_t i, std::size_t worker) { results[i] = summarise(setting_, *due[i], auditors_[worker]); });
  for (TaskResult& result : results) add(result);
}

void Notebook::Page::for_each(const std::function<bool(const FoundFile&)>& is_wanted,
                              const std::function<void(const Json&)>& visit) {
  notebook_.read_unnoted(is_wanted);
  const std::vector<FoundFile>& files = notebook_.setting_.files;
  for (std::size_t file = 0; file < files.size(); ++file)
    is_touched_ |= notebook_.is_touched_[file] && files[file].format != nullptr && is_wanted(files[file]);
  for (const auto& [path, note] : notebook_.notes_[survey_]) visit(io::parse_cbor(note));
}

}  // namespace animaudit::runner
