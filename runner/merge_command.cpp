#include <fmt/core.h>

#include "oracles/io/input.hpp"
#include "reports/json_report.hpp"
#include "reports/merging.hpp"
#include "runner/outputs.hpp"

namespace animaudit::runner {

int merge(const Options& options) {
  const Workspace workspace(options);
  const Outputs outputs(options, workspace);
  std::vector<reports::NamedReport> parts;
  for (const std::string& path : options.paths) {
    try {
      parts.push_back({path, reports::read_report(io::read_file(workspace.source(), path))});
    } catch (const io::ReadError& error) {
      throw UserError(fmt::format("the report {} {}", path, error.what()));
    } catch (const std::exception& error) {
      throw UserError(fmt::format("the report {} cannot be read: {}", path, error.what()));
    }
  }
  reports::Report report = reports::merge(std::move(parts));
  if (!options.fail_on.empty()) report.fail_on = workspace.config().fail_on;
  report.inputs.insert(options.paths.begin(), options.paths.end());
  report.complete();
  return outputs.publish(report, options.paths);
}

}  // namespace animaudit::runner
