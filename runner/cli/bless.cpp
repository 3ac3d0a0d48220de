#include "runner/cli/bless.hpp"

#include <fmt/core.h>

#include <map>

#include "oracles/io/path.hpp"
#include "reports/console.hpp"
#include "runner/audit/bless_run.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {
namespace {

std::string refusal(const std::string& path, const checks::Outcome& outcome, bool force) {
  const bool can_force = !force && outcome.has_error();
  std::string out = reports::console_line(fmt::format(
                        "refused  {}: {}", path,
                        can_force ? "it has errors; mend them, accept them with a waiver or a baseline, or use --force"
                                  : "it is too damaged to take a snapshot of")) +
                    '\n';
  for (const checks::Finding& finding : outcome.findings)
    if (finding.severity == checks::Severity::error)
      out += reports::console_line(
                 fmt::format("           {}: {}: {}", reports::location_of(finding), finding.rule, finding.message)) +
             '\n';
  return out;
}

}  // namespace

int bless(const BlessOptions& options) {
  DiskWorkspace workspace(options.request);
  workspace.open_studio();
  const Blessings blessings = run_bless(workspace, options.force);

  std::string out;
  std::map<std::optional<Stored>, std::size_t> counts;
  for (const Blessing& blessing : blessings.assets) {
    ++counts[blessing.stored];
    if (!blessing.stored) {
      out += refusal(blessing.path, blessing.outcome, options.force);
    } else if (blessing.stored != Stored::unchanged) {
      out += reports::console_line(
                 fmt::format("{:<9}{}{}", blessing.stored == Stored::added ? "added" : "updated", blessing.path,
                             blessing.is_digest_only ? " (by its digest, since it cannot be played)" : "")) +
             '\n';
    }
  }
  for (const std::string& path : blessings.removed)
    out += reports::console_line(fmt::format("removed  {}", path)) + '\n';
  const std::size_t refused = counts[std::nullopt];
  print(out + fmt::format("Goldens: {} added, {} updated, {} unchanged, {} removed, {} refused.\n",
                          counts[Stored::added], counts[Stored::updated], counts[Stored::unchanged],
                          blessings.removed.size(), refused));
  return refused > 0 ? 1 : 0;
}

}  // namespace animaudit::runner
