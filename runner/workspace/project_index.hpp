#pragma once

// Matches the configuration's patterns and pairs to files.

#include <optional>
#include <string>
#include <vector>

#include "checks/project.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Two files that a `[[pair]]` ties together, of which at least one is being audited.
struct Pairing {
  std::string contract;
  std::string old_path;
  std::string new_path;
};

/// Holds the configuration's patterns against the audited files and, where those do not settle it, the whole project.
class ProjectIndex {
 public:
  ProjectIndex(const Workspace& workspace, const std::vector<std::string>& roots, const Discovery& audited)
      : workspace_(workspace), roots_(roots), audited_(audited) {}

  /// `clips` are the names of those in the audited files.
  checks::ConfiguredPatterns patterns(std::set<std::string> clips);
  /// Files without a partner go to `unpaired`.
  std::vector<Pairing> pairings(checks::Unpaired& unpaired);

 private:
  template <class Predicate>
  bool any_file(Predicate matches);
  const std::vector<FoundFile>& project_files();
  bool any_clip(const std::string& pattern, std::set<std::string>& clips);
  std::string partner(const std::string& pattern, const std::vector<std::string>& captures);

  const Workspace& workspace_;
  const std::vector<std::string>& roots_;
  const Discovery& audited_;
  std::optional<Discovery> whole_;
  bool has_all_clips_ = false;
};

}  // namespace animaudit::runner
