#pragma once

// Works out the repairs of the files that a request names. It changes none of them.

#include <mutex>

#include "oracles/io/output.hpp"
#include "repairs/edited_source.hpp"
#include "reports/report.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

struct FixSettings {
  bool changes_motion = false;
  bool is_in_place = false;
  /// Says why that file must not be changed or removed, or nothing. It may be called from any thread.
  std::function<std::string(const std::string& path)> objection = [](const std::string&) { return std::string(); };
};

/// Gives a file in pieces, so that a large one is never held whole. The source must outlive it.
io::Producer pieces_of(const io::Source& source, const std::string& path);

/// The new files wait in a temporary folder, since thousands would not fit in memory.
class FixRun {
 public:
  /// Throws UserError.
  FixRun(const Workspace& workspace, const FixSettings& settings);

  struct Change {
    std::string path;
    std::string asset;
    bool is_removal = false;
  };

  const std::vector<Change>& changes() const { return changes_; }
  /// The files as they are after the repairs, and as they were, whatever has been written since.
  const Workspace& after() const { return after_; }
  const Workspace& before() const { return before_; }
  /// What `check` says after the repairs, with the repairs. Those that bring a finding on a pair or on the project are
  /// undone first.
  reports::Report check();

 private:
  bool undo_harmful_repairs(const reports::Report& report);
  void stage(const std::string& asset, const repairs::Files& files);
  void keep(repairs::EditedSource& source, const std::string& path, const io::Producer& produce);

  const Workspace& workspace_;
  io::TemporaryFolder folder_;
  std::size_t files_kept_ = 0;
  repairs::EditedSource new_files_{workspace_.source()};
  repairs::EditedSource old_files_{workspace_.source()};
  Workspace after_{workspace_, new_files_};
  Workspace before_{workspace_, old_files_};
  /// The same with every rule, where the command line has chosen only some.
  Workspace strict_after_{workspace_, new_files_};
  Workspace strict_before_{workspace_, old_files_};
  bool is_narrowed_ = false;
  std::mutex mutex_;
  std::vector<Change> changes_;
  std::map<std::string, std::vector<checks::Repaired>> repairs_;  ///< by asset
};

}  // namespace animaudit::runner
