#include "runner/cli/merge.hpp"

#include <fmt/core.h>

#include "oracles/io/input.hpp"
#include "reports/json_reader.hpp"
#include "reports/json_report.hpp"
#include "reports/merging.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/outputs.hpp"

namespace animaudit::runner {

int merge(const MergeOptions& options) {
  const DiskWorkspace workspace(options.request);
  const Outputs outputs(options.output, workspace);
  std::vector<reports::NamedReport> parts;
  for (const std::string& path : options.reports) {
    try {
      parts.push_back({path, reports::read_report(io::read_file(workspace.source(), path))});
    } catch (const io::ReadError& error) {
      throw UserError(fmt::format("the report {} {}", path, error.what()));
    } catch (const std::exception& error) {
      throw UserError(fmt::format("the report {} cannot be read: {}", path, error.what()));
    }
  }
  reports::Report report = reports::merge(std::move(parts));
  if (!options.request.fail_on.empty()) report.fail_on = workspace.config().fail_on;
  report.inputs.insert(options.reports.begin(), options.reports.end());
  report.complete();
  return outputs.publish(report, options.reports);
}

}  // namespace animaudit::runner
