#include "runner/cli/check.hpp"

#include <utility>

#include "runner/audit/check_run.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/outputs.hpp"

namespace animaudit::runner {

int check(const CheckOptions& options) {
  Request request = options.request;
  if (options.changed) request.changed_files = std::exchange(request.paths, {});
  DiskWorkspace workspace(request, options.character);
  workspace.open_studio();
  const Outputs outputs(options.output, workspace);
  reports::Report report = run_check(workspace);
  // A partial or cached run may rightly read no character, and a failed one says what is wrong by itself.
  const bool read_everything = !report.since && !report.shard && workspace.config().cache.empty();
  if (read_everything && report.summary().passed) workspace.require_character_options_used();
  return outputs.publish(std::move(report), workspace.roots(request.paths));
}

}  // namespace animaudit::runner
