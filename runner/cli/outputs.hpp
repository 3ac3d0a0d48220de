#pragma once

// Writes a report to the screen and to files.

#include <string>
#include <vector>

#include "reports/writers.hpp"
#include "runner/cli/shared_options.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// Where a run's report goes. Made before the run, so that a slip in a flag costs no time.
class Outputs {
 public:
  /// `past` is the old side of a diff against a git revision. Throws UserError.
  Outputs(const OutputOptions& options, const Workspace& workspace, const Workspace* past = nullptr);

  /// Writes a complete report everywhere, and returns the exit status.
  int publish(reports::Report report, const std::vector<std::string>& roots) const;

 private:
  struct File {
    reports::Writer write;
    std::string path;
  };

  void refuse_overwriting_inputs(const reports::Report& report) const;
  void write_pictures(reports::Report& report) const;

  const Workspace& workspace_;
  reports::Writer to_screen_;
  reports::Style style_;
  std::vector<File> files_;
  std::string pictures_;
};

}  // namespace animaudit::runner
