#include <fmt/core.h>

#include <algorithm>

#include "checks/project.hpp"
#include "oracles/io/path.hpp"
#include "runner/auditor.hpp"
#include "runner/outputs.hpp"
#include "runner/scheduler.hpp"

namespace animaudit::runner {
namespace {

using reports::Change;

struct Sides {
  std::optional<Found> before;
  std::optional<Found> after;

  const Found& named() const { return after ? *after : *before; }
};

bool holds_assets(const Workspace& workspace, const std::string& root) {
  return workspace.source().stat(root).type == io::EntryType::folder ||
         format_by_extension(root) == &android::package_format;
}

std::vector<Sides> match_files(const Workspace& workspace, const std::string& old_root, const std::string& new_root) {
  const auto is_folder = [&](const std::string& root) { return holds_assets(workspace, root); };
  std::map<std::string, Sides> by_name;
  for (const auto& [root, side] : {std::pair(old_root, &Sides::before), std::pair(new_root, &Sides::after)}) {
    const std::string base = workspace.policy().in_project(root);
    for (Found& found : discover(workspace, {root}).files) {
      std::string name = is_folder(root) ? path::relative(workspace.policy().place_of(found.path), base) : ".";
      // Two modules of a bundle may each have a file of one name.
      while (by_name[name].*side) name += '+';
      by_name[name].*side = std::move(found);
    }
  }
  if (is_folder(old_root) != is_folder(new_root))
    throw UserError(
        fmt::format("diff takes two files, or two folders or packages, and only {} is a folder or a package",
                    is_folder(old_root) ? old_root : new_root));
  std::vector<Sides> matches;
  matches.reserve(by_name.size());
  for (auto& [name, sides] : by_name) matches.push_back(std::move(sides));
  return matches;
}

void compare(Auditor& auditor, const std::string& contract, const Sides& sides, reports::Entry& entry) {
  const checks::Engine& engine = auditor.engine();
  const auto before = sides.before ? auditor.load(*sides.before, true) : nullptr;
  const auto after = sides.after ? auditor.load(*sides.after, true) : nullptr;
  const LoadedFile& named = after ? *after : *before;
  auditor.describe(named, entry);
  if (named.is_foreign() && (!before || before->is_foreign())) {
    entry.outcome = engine.audit(entry.path, named.views());
    return;
  }

  entry.change = !before ? Change::added : !after ? Change::removed : Change::equivalent;
  if (before && after) {
    entry.old_path = sides.before->path;
    entry.outcome = engine.compare(contract, entry.path, before->views(), after->views());
    if (entry.outcome.is_partial) entry.change = Change::partly_compared;
    if (!entry.outcome.findings.empty()) entry.change = Change::changed;
  }
  // A file that was removed needs no reading, unless it is a package that hides what it held.
  for (const auto& [file, found] :
       {std::pair(after || entry.kind == android::package_format.kind ? before.get() : nullptr, &sides.before),
        std::pair(after.get(), &sides.after)}) {
    if (file == nullptr || !is_damaged(file->views())) continue;
    if (file->is_foreign()) throw UserError(fmt::format("{} {}", (*found)->path, file->state().failure->what()));
    entry.outcome.absorb(engine.explain_damage((*found)->path, file->views()));
    if (!entry.outcome.has_error())
      entry.outcome.absorb(engine.fail_comparison((*found)->path, "the asset is too damaged to compare"));
    entry.change = Change::unreadable;
  }
}

}  // namespace

int diff(const Options& options) {
  const Workspace workspace(options);
  require_contract(options.contract);
  const Outputs outputs(options, workspace);
  const std::vector<std::string> roots = workspace.roots(options.paths);
  const std::vector<Sides> matches = match_files(workspace, roots.at(0), roots.at(1));

  std::vector<std::uint64_t> costs;
  costs.reserve(matches.size());
  for (const Sides& sides : matches) costs.push_back(sides.named().size);
  reports::Report report{
      .command = "diff", .contract = options.contract, .entries = std::vector<reports::Entry>(matches.size())};
  std::deque<Auditor> auditors = make_auditors(workspace);
  run_tasks(costs, workspace.jobs(), [&](std::size_t task, std::size_t worker) {
    report.entries[task] = auditors[worker].make_entry(matches[task].named(), [&](reports::Entry& entry) {
      compare(auditors[worker], options.contract, matches[task], entry);
    });
  });

  checks::Inventory inventory{.against_goldens = false};
  for (const reports::Entry& entry : report.entries) {
    if (entry.change == Change::added) inventory.added.push_back(entry.path);
    if (entry.change == Change::removed) inventory.removed.push_back(entry.path);
  }
  if (holds_assets(workspace, roots[0]))
    report.project = auditors.front().engine().audit_project({View::of(inventory)});
  return outputs.deliver(report, roots);
}

}  // namespace animaudit::runner
