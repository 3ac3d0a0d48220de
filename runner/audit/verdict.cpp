#include "runner/audit/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::runner {
namespace {

bool ran_any_rule(const reports::Report& report) {
  return report.project.has_verdict() ||
         std::any_of(report.entries.begin(), report.entries.end(), [&](const reports::Entry& entry) {
           return entry.outcome.has_verdict() || !entry.accepted.empty();
         });
}

std::string first_skip(const reports::Report& report) {
  for (const reports::Entry& entry : report.entries)
    if (const auto skip = entry.outcome.skipped->begin(); skip != entry.outcome.skipped->end())
      return fmt::format("; {} skipped {}: {}", skip->first, entry.path, skip->second);
  return "";
}

/// Code hosts want paths from the repository's root, wherever the run began.
std::string folder_in_repository(const Workspace& workspace) {
  const std::string& here = workspace.policy().working_directory;
  for (std::string folder = here;; folder = path::parent(folder)) {
    if (workspace.source().stat(path::join(folder, ".git")).type != io::EntryType::missing)
      return path::relative(here, folder);
    if (path::parent(folder) == folder) return ".";
  }
}

}  // namespace

void conclude(reports::Report& report, const Workspace& workspace, const std::vector<std::string>& roots,
              Acceptance& acceptance, const Acceptance::OtherAssets& other_assets) {
  report.profile = workspace.policy().profile;
  report.fail_on = workspace.config().fail_on;
  report.folder = folder_in_repository(workspace);
  report.complete();
  require_a_verdict(report, roots);
  acceptance.apply(report, other_assets);
}

/// A shard may hold no asset for the rules selected, and a diff against git reads none that is unchanged.
void require_a_verdict(const reports::Report& report, const std::vector<std::string>& roots) {
  if (report.may_be_empty()) return;
  if (report.entries.empty()) refuse_empty_run(roots);
  const auto was_read = [](const reports::Entry& entry) {
    return !entry.kind.empty() && entry.change != reports::Change::unchanged;
  };
  if (std::any_of(report.entries.begin(), report.entries.end(), was_read) && !ran_any_rule(report))
    throw UserError("no rule ran: those selected are switched off, or apply to nothing in this run" +
                    first_skip(report));
}

void refuse_empty_run(const std::vector<std::string>& roots) {
  throw UserError(
      fmt::format("found no asset that animaudit reads ({}) in {}", known_extensions(), text::listing(roots)));
}

}  // namespace animaudit::runner
