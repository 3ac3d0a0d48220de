#pragma once

// Audits one file at a time.

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "checks/engine.hpp"
#include "reports/report.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Reads files and runs rules on them, recording what each audit read. Each thread has its own.
class Auditor final : private checks::References {
 public:
  explicit Auditor(const Workspace& workspace) : workspace_(workspace), engine_(workspace.policy(), *this) {}

  const checks::Engine& engine() const { return engine_; }
  /// Reads through this become dependencies of the entry in hand.
  const io::Source& source() const override { return *recorder_; }

  const io::Observations& observed() const { return recorder_->observed(); }
  /// The files beside its assets, such as build scripts, that could not be read. They are those of all entries so far.
  const io::UnreadFiles& unread() const { return unread_; }

  /// A file that serves several entries, and what reading it took.
  struct Kept {
    std::unique_ptr<LoadedFile> file;
    io::Observations observed;
  };
  /// Loads `found` into `kept` unless it is there. Either way the entry in hand depends on it.
  const LoadedFile& load_once(const FoundFile& found, Kept& kept) const;

  std::unique_ptr<LoadedFile> load(const FoundFile& found, bool only_to_compare = false) const;
  /// With what only a page needs, such as textures.
  std::unique_ptr<LoadedFile> load_to_show(const FoundFile& found) const;
  /// Runs `work` on a new entry for `found`. If `work` throws, that costs this file one finding.
  reports::Entry make_entry(const FoundFile& found, const std::function<void(reports::Entry&)>& work);
  /// Adds the file's figures to `entry`, whether it is beyond our readers, and its digest in the release profile.
  void describe(const LoadedFile& file, reports::Entry& entry) const;

 private:
  Views views_of(const std::string& path) override;
  std::any recall(const std::string& key, const std::function<std::any(const io::Source&)>& find) override;
  std::unique_ptr<LoadedFile> read(const io::Source& from, const FoundFile& found, bool only_to_compare) const;
  void keep_unread(const io::RecordingSource& source) const;

  const Workspace& workspace_;
  checks::Engine engine_;
  std::optional<io::RecordingSource> recorder_{std::in_place, workspace_.source()};
  std::map<std::string, Kept> references_;
  io::ListingCache listings_{workspace_.source()};  ///< for what is recalled
  std::map<std::string, std::pair<std::any, io::Observations>> recalled_;
  mutable io::UnreadFiles unread_;
  std::set<decltype(checks::Outcome::passed)> passed_pool_;
  std::set<decltype(checks::Outcome::skipped)> skipped_pool_;
  std::set<reports::Measures::Labels> labels_pool_;
};

/// One for each worker of `run_tasks`.
std::deque<Auditor> make_auditors(const Workspace& workspace);

}  // namespace animaudit::runner
