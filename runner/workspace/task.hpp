#pragma once

// The unit of work that is scheduled, cached and sharded.

#include <set>
#include <string>
#include <vector>

#include "runner/workspace/auditor.hpp"
#include "runner/workspace/golden_store.hpp"
#include "runner/workspace/project_index.hpp"
#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

/// Files that are tied by pairs are audited together, so that each is parsed once.
struct Task {
  std::vector<std::size_t> files;
  std::vector<Pairing> pairings;
};

/// What a survey noted of a file.
struct Note {
  std::size_t survey = 0;  ///< its place in the registry
  std::string path;
  std::string content;  ///< as CBOR, which takes a third of the room of a Json
};

/// An entry for each file, and what the project's rules need of them.
struct TaskResult {
  std::vector<reports::Entry> entries;
  std::vector<checks::Unpaired::File> unpaired;
  std::vector<std::string> without_golden;
  std::vector<Note> notes;
  std::set<std::string> clips;
  io::Observations observed;
};

std::vector<Task> plan_tasks(const std::vector<FoundFile>& files, const std::vector<Pairing>& pairings);

/// What the tasks of one run share.
struct TaskSetting {
  const Workspace& workspace;
  const GoldenStore* goldens;
  const std::vector<FoundFile>& files;
  const std::vector<std::unique_ptr<Survey>>& surveys;
  /// Only a cache or a selection asks what each task has read.
  bool keeps_observed = false;
};

TaskResult audit_task(const TaskSetting& setting, const Task& task, Auditor& auditor);
/// Reads a file that this run does not audit, for what the project's rules need of it.
TaskResult summarise(const TaskSetting& setting, const FoundFile& found, Auditor& auditor);

}  // namespace animaudit::runner
