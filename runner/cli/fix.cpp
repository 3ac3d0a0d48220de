#include "runner/cli/fix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "runner/audit/fix_run.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/outputs.hpp"
#include "runner/git/restorable.hpp"

namespace animaudit::runner {
namespace {

std::string bytes_at(const Workspace& workspace, const std::string& path) {
  return io::read_all(*workspace.source().open(path));
}

/// New files come before removals, so that a run that is killed has lost no frame.
void write_in_place(const Workspace& workspace, const FixRun& run) {
  for (const FixRun::Change& change : run.changes()) {
    const bool existed = run.before().source().stat(change.path).type != io::EntryType::missing;
    if (existed && bytes_at(workspace, change.path) != bytes_at(run.before(), change.path))
      throw UserError(fmt::format("{} changed while it was being repaired, so nothing was written", change.path));
  }
  for (const FixRun::Change& change : run.changes())
    if (!change.is_removal)
      io::write_atomically(workspace.source().identity(change.path), pieces_of(run.after().source(), change.path));
  for (const FixRun::Change& change : run.changes())
    if (change.is_removal) io::remove_file(change.path, change.asset);
}

/// By where it goes. An asset that is a folder is copied whole, since a part of one is of no use.
std::map<std::string, std::string> copies_under(const std::string& folder, const FixRun& run) {
  std::set<std::string> paths;
  const io::Source& source = run.after().source();
  std::set<std::string> assets;
  for (const FixRun::Change& change : run.changes()) assets.insert(change.asset);
  for (const std::string& asset : assets) {
    if (source.stat(asset).type != io::EntryType::folder) {
      paths.insert(asset);
      continue;
    }
    for (const io::Entry& entry : source.list(asset))
      if (entry.type == io::EntryType::file) paths.insert(path::join(asset, entry.name));
  }
  std::map<std::string, std::string> copies;
  for (const std::string& path : paths) {
    // A file that lies above the working directory, or on another drive, must not land outside the folder.
    std::string inner = path::join("/", path.substr(path.find(":/") == 1 ? 2 : 0));
    const auto [copy, is_new] = copies.emplace(path::join(folder, inner.substr(1)), path);
    if (!is_new) throw UserError(fmt::format("{} and {} would both be written to {}", copy->second, path, copy->first));
  }
  return copies;
}

void write_copies(const Workspace& workspace, const FixRun& run, const std::string& folder, bool force) {
  const std::map<std::string, std::string> copies = copies_under(folder, run);
  for (const auto& [copy, path] : copies) {
    if (workspace.source().stat(copy).type == io::EntryType::missing) continue;
    if (io::is_same_file(copy, path))
      throw UserError(
          fmt::format("--out would write over {} itself; --write does that where git can restore it", path));
    if (!force && bytes_at(workspace, copy) != bytes_at(run.after(), path))
      throw UserError(fmt::format("{} exists, so nothing was written; --force replaces it", copy));
  }
  for (const auto& [copy, path] : copies) io::write_atomically(copy, pieces_of(run.after().source(), path));
}

}  // namespace

int fix(const FixOptions& options) {
  Request request = options.request;
  // The cache knows a file by what git says of it, which is not what a repair has made of it.
  request.no_cache = true;
  DiskWorkspace workspace(request);
  workspace.open_studio();
  // A slip in a flag must cost no time, and change no file.
  const Outputs checked_early(options.output, workspace);
  const std::string folder = options.out.empty() ? "" : workspace.normalise(options.out);

  FixSettings settings{.changes_motion = options.change_motion, .is_in_place = options.write};
  git::Restorable restorable;
  if (options.write)
    settings.objection = [&](const std::string& path) { return restorable.why_not(workspace.source().identity(path)); };
  if (options.write && !git::Repository::find(workspace.policy().working_directory))
    throw UserError("--write changes only files that git can restore, and this is no git repository; give --out DIR");
  FixRun run(workspace, settings);
  reports::Report report = run.check();
  report.has_written_repairs = options.write || !folder.empty();
  if (options.write) write_in_place(workspace, run);
  if (!folder.empty()) write_copies(workspace, run, folder, options.force);
  return Outputs(options.output, run.after(), &run.before()).publish(std::move(report), workspace.roots(request.paths));
}

}  // namespace animaudit::runner
