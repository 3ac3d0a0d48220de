#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "checks/android/app.hpp"
#include "oracles/android/code.hpp"
#include "runner/auditor.hpp"

namespace animaudit::runner {

/// Gathers what the Android rules see of a run: each module's code beside the names of its Rive files, and the sources
/// beside the packages. A module is always seen whole, even when only one of its files is audited.
class AndroidSurvey {
 public:
  AndroidSurvey(const Workspace& workspace, const Discovery& audited) : workspace_(workspace), audited_(audited) {}

  /// Keeps a summary of a file that is loaded anyway. Safe from any thread.
  void note(const Found& found, const LoadedFile& file);
  /// Nothing if the run has no Rive file and no package. The views point into this survey.
  Views finish();
  /// The files that it read.
  std::set<std::string> inputs() const { return source_.paths(); }

 private:
  std::optional<android::Place> place_of(const std::string& path) const;
  std::set<std::string> modules_in(const Discovery& discovery) const;
  const android::ModuleFiles& files_of(const std::string& module);
  std::vector<std::string> neighbours_of(const std::string& module);
  checks::RiveSummary summary_of(const std::string& path);
  std::vector<std::string> rive_files_of(const std::string& module);
  std::string text_of(const std::string& path, std::vector<android::Use>& uses) const;
  std::vector<android::Use> uses_in(const std::string& module);
  checks::AndroidModules::Module survey(const std::string& module);
  void survey_shipment();

  const Workspace& workspace_;
  const Discovery& audited_;
  io::RecordingSource source_{workspace_.source()};
  std::mutex mutex_;
  std::map<std::string, checks::RiveSummary> summaries_;
  std::map<std::string, android::ModuleFiles> listings_;
  std::map<std::string, std::set<std::string>> modules_by_root_;
  checks::AndroidModules modules_;
  checks::Shipment shipment_;
};

}  // namespace animaudit::runner
