#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/clip/sync.hpp"
#include "runner/android_survey.hpp"
#include "runner/golden_store.hpp"
#include "runner/project_index.hpp"

namespace animaudit::runner {

/// Files that are tied by pairs are audited together, so that each is parsed once.
struct Task {
  std::vector<std::size_t> files;
  std::vector<Pairing> pairings;
};

/// An entry for each file, and what the project's rules need of them.
struct TaskResult {
  std::vector<reports::Entry> entries;
  std::vector<checks::Unpaired::File> unpaired;
  std::vector<std::string> without_golden;
  std::vector<checks::BlendGroups::Member> blended;
  std::set<std::string> clips;
  io::Observations observed;
};

std::vector<Task> plan_tasks(const std::vector<Found>& files, const std::vector<Pairing>& pairings);

/// What the tasks of one run share.
struct TaskSetting {
  const Workspace& workspace;
  const GoldenStore* goldens;
  const std::vector<Found>& files;
  AndroidSurvey& survey;
};

TaskResult audit_task(const TaskSetting& setting, const Task& task, Auditor& auditor);
/// Reads a file that this run does not audit, for what the project's rules need of it.
TaskResult skim(const TaskSetting& setting, const Found& found, Auditor& auditor);

}  // namespace animaudit::runner
