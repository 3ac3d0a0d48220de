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
  return outputs.publish(run_check(workspace, outputs.show_metrics() ? WithMetrics::yes : WithMetrics::no),
                         workspace.roots(request.paths));
}

}  // namespace animaudit::runner
