#pragma once

// Narrows a run to what changed.

#include <optional>

#include "runner/git/changes.hpp"
#include "runner/workspace/task.hpp"

namespace animaudit::runner {

/// Which tasks a set of changes calls for, under `--since` or `--changed`.
class Selection {
 public:
  enum class Need : std::uint8_t { none, if_it_reads_a_change, sure };

  /// Nothing if the whole project is due. Throws UserError.
  static std::optional<git::Changes> changes_for(const Workspace& workspace, const Discovery& discovery,
                                                 const GoldenStore* goldens, const git::Since* since);

  Selection(git::Changes changes, const Workspace& workspace, const std::vector<FoundFile>& files,
            const std::vector<Task>& tasks, const std::vector<checks::Unpaired::File>& unpaired);

  const git::Changes& changes() const { return changes_; }
  Need need(std::size_t task) const { return needs_[task]; }
  /// Whether the findings of the project as a whole can have changed.
  bool concerns_project() const { return concerns_project_; }
  /// Whether no finding at all can have.
  bool is_idle() const { return changes_.paths().empty() && unwaived_.empty(); }
  bool has_expired_waivers() const { return !unwaived_.empty(); }
  /// Whether the path changed, or a waiver that covered it has expired.
  bool is_due(const std::string& path) const;
  /// Whether an asset may be gone, or no longer be one.
  bool has_removals() const { return has_removals_; }
  bool is_required(const std::string& path) const;

  /// Has this asset audited, with the findings that the project's rules have on it.
  void require(const std::string& path);
  void require_if_it_reads_a_change(const std::string& path);

 private:
  bool is_unwaived(const std::string& path) const;
  bool names_changed_file(const Workspace& workspace) const;

  const Workspace& workspace_;
  git::Changes changes_;
  std::vector<std::string> unwaived_;  ///< the patterns of the waivers that have expired
  const std::vector<FoundFile>& files_;
  std::vector<std::size_t> task_of_;
  std::vector<Need> needs_;
  bool has_other_files_ = false;  ///< something changed that is no asset itself
  bool has_removals_ = false;
  bool concerns_project_ = false;
};

}  // namespace animaudit::runner
