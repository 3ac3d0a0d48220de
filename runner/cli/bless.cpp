#include "runner/cli/bless.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "reports/console.hpp"
#include "runner/audit/auditor.hpp"
#include "runner/audit/golden_store.hpp"
#include "runner/audit/scheduler.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {
namespace {

struct Blessing {
  std::optional<Stored> stored;
  checks::Outcome outcome;
};

Blessing bless_one(Auditor& auditor, const GoldenStore& goldens, const Found& found, bool force) {
  Blessing blessing;
  blessing.outcome = auditor
                         .make_entry(found,
                                     [&](reports::Entry& entry) {
                                       const auto file = auditor.load(found);
                                       entry.outcome = auditor.engine().audit(found.path, file->views());
                                       if (file->asset() != nullptr && (force || !entry.outcome.has_error()))
                                         blessing.stored =
                                             goldens.store(found.path, found.format->kind, *file->asset());
                                     })
                         .outcome;
  return blessing;
}

std::string refusal(const std::string& path, const checks::Outcome& outcome, bool force) {
  const bool can_force = !force && outcome.has_error();
  std::string out = reports::console_line(fmt::format("refused  {}: {}", path,
                                                      can_force ? "it has errors; mend them or use --force"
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
  const DiskWorkspace workspace(options.request);
  if (workspace.config().path.empty())
    throw UserError("goldens are off, since there is no animaudit.toml; run `animaudit init` first");
  if (!workspace.config().golden_folder)
    throw UserError(fmt::format("goldens are off; turn them on with a [golden] table in {}", workspace.config().path));
  const GoldenStore goldens(workspace);
  const std::vector<std::string> roots = workspace.roots(options.request.paths);
  std::vector<std::string> present;
  for (const std::string& root : roots) {
    if (!workspace.is_in_project(root))
      throw UserError(fmt::format("{} lies outside the project of {}, so it has no place for a golden", root,
                                  workspace.config().path));
    // Naming an asset that is gone drops its golden.
    const bool is_gone = workspace.source().stat(root).type == io::EntryType::missing;
    if (!is_gone || options.request.paths.empty() || goldens.orphans({root}).empty()) present.push_back(root);
  }
  std::vector<Found> files = discover(workspace, present).files;
  std::erase_if(files, [](const Found& found) {
    return (found.failure && found.failure->fault == io::Fault::unsupported) || split_packaged(found.path);
  });
  const std::vector<std::string> orphans = goldens.orphans(roots);
  if (files.empty() && orphans.empty()) refuse_empty_run(roots);

  std::vector<std::uint64_t> costs;
  costs.reserve(files.size());
  for (const Found& found : files) costs.push_back(found.size);
  std::vector<Blessing> blessings(files.size());
  std::deque<Auditor> auditors = make_auditors(workspace);
  run_tasks(costs, workspace.jobs(), [&](std::size_t task, std::size_t worker) {
    blessings[task] = bless_one(auditors[worker], goldens, files[task], options.force);
  });

  std::string out;
  std::array<std::size_t, 3> counts{};
  std::size_t refused = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto stored = blessings[i].stored;
    ++(stored ? counts[static_cast<std::size_t>(*stored)] : refused);
    if (!stored) out += refusal(files[i].path, blessings[i].outcome, options.force);
    if (stored && stored != Stored::unchanged)
      out +=
          reports::console_line(fmt::format("{:<9}{}", stored == Stored::added ? "added" : "updated", files[i].path)) +
          '\n';
  }
  for (const std::string& path : orphans) {
    goldens.remove(path);
    out += reports::console_line(fmt::format("removed  {}", path)) + '\n';
  }
  print(out + fmt::format("Goldens: {} added, {} updated, {} unchanged, {} removed, {} refused.\n", counts[0],
                          counts[1], counts[2], orphans.size(), refused));
  return refused > 0 ? 1 : 0;
}

}  // namespace animaudit::runner
