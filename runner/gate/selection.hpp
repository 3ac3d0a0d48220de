#pragma once

#include <optional>

#include "runner/git/changes.hpp"
#include "runner/task.hpp"

namespace animaudit::runner {

/// Which tasks a set of changes calls for, under `--since` or `--changed`.
class Selection {
 public:
  enum class Need : std::uint8_t { none, if_it_reads_a_change, sure };

  /// Nothing if the whole project is due. Throws UserError.
  static std::optional<git::Changes> changes_for(const Options& options, const Workspace& workspace,
                                                 const GoldenStore* goldens);

  Selection(git::Changes changes, const Workspace& workspace, const std::vector<Found>& files,
            const std::vector<Task>& tasks, const std::vector<checks::Unpaired::File>& unpaired);

  const git::Changes& changes() const { return changes_; }
  Need need(std::size_t task) const { return needs_[task]; }
  /// Whether the findings of the project as a whole can have changed.
  bool concerns_project() const { return concerns_project_; }
  /// A clip is judged against the first of its blend group, so one member brings in the others.
  void add_blend_groups(const std::vector<checks::BlendGroups::Member>& members);

 private:
  void require(const std::string& path);
  bool names_changed_file(const Workspace& workspace) const;
  void add_users_of_app_code(const Workspace& workspace);

  git::Changes changes_;
  const std::vector<Found>& files_;
  std::vector<std::size_t> task_of_;
  std::vector<Need> needs_;
  bool has_other_files_ = false;  ///< something changed that is no asset itself
  bool has_removals_ = false;
  bool concerns_project_ = false;
};

}  // namespace animaudit::runner
