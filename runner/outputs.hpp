#pragma once

#include <string>
#include <vector>

#include "reports/writers.hpp"
#include "runner/gate/acceptance.hpp"

namespace animaudit::runner {

/// Where a run's report goes. Made before the run, so that a slip in a flag costs no time.
class Outputs {
 public:
  /// `past` is the old side of a diff against a git revision. Throws UserError.
  Outputs(const Options& options, const Workspace& workspace, const Workspace* past = nullptr);

  /// Completes a run's report, takes out what is accepted, and publishes it.
  int deliver(reports::Report& report, const std::vector<std::string>& roots, const Acceptance& acceptance) const;
  /// Writes a complete report everywhere, and returns the exit status.
  int publish(const reports::Report& report, const std::vector<std::string>& roots) const;

 private:
  struct File {
    reports::Writer write;
    std::string path;
  };

  void refuse_overwriting_inputs(const reports::Report& report) const;

  const Workspace& workspace_;
  reports::Writer to_screen_;
  reports::Style style_;
  std::vector<File> files_;
};

/// Throws UserError to say that there is no asset under `roots`.
[[noreturn]] void refuse_empty_run(const std::vector<std::string>& roots);

}  // namespace animaudit::runner
