#include "runner/audit/fix_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "repairs/mender.hpp"
#include "runner/audit/check_run.hpp"
#include "runner/gate/acceptance.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {
namespace {

repairs::Patient patient_of(const Workspace& workspace, const FoundFile& found, const checks::Engine& engine,
                            const FixSettings& settings) {
  const checks::Policy& policy = workspace.policy();
  const LoadOptions options = workspace.load_options(found.path);
  const auto audit = [&found, &engine, options](const io::Source& source) {
    auto file = std::make_unique<const LoadedFile>(source, found.path, *found.format, options);
    checks::Outcome outcome = engine.audit(found.path, file->views());
    return repairs::Audited{std::move(file), std::move(outcome)};
  };
  const auto wants = [&](const repairs::Repair& repair, const checks::Finding& finding) {
    const auto own = policy.settings_for(*checks::find_rule(finding.rule), policy.layers_for(found.path, finding.clip));
    return (settings.changes_motion || !repair.shows) && !(settings.is_in_place && repair.deletes) && own.enabled &&
           own.selected && !is_waived(workspace, found.path, finding);
  };
  return {workspace.source(), found.path, found.format->kind, policy, options, audit, wants};
}

void refuse_all(std::vector<checks::Repaired>& repairs, const std::string& why) {
  for (checks::Repaired& repaired : repairs)
    if (repaired.why_not.empty()) repaired.why_not = why;
}

/// The audit of one asset cannot see such a finding. A golden is meant to differ after a repair, until it is blessed.
bool is_on_several_files(const checks::Finding& finding) {
  const checks::Rule& rule = *checks::find_rule(finding.rule);
  return finding.severity != checks::Severity::note && rule.family() != "golden" && rule.family() != "baseline" &&
         std::ranges::any_of(rule.checks,
                             [](const checks::Check& check) { return check.scope != checks::Scope::asset; });
}

std::string identity_of(const checks::Finding& finding) {
  return fmt::format("{}\n{}\n{}", finding.rule, finding.path, finding.subject);
}

std::set<std::string> loud_findings_of(const reports::Report& report) {
  std::set<std::string> all;
  for (const reports::Entry& entry : report.entries)
    for (const checks::Finding& finding : entry.outcome.findings)
      if (finding.severity != checks::Severity::note) all.insert(identity_of(finding));
  return all;
}

}  // namespace

io::Producer pieces_of(const io::Source& source, const std::string& path) {
  return [&source, path](const io::Sink& sink) {
    constexpr std::size_t piece_size = 262'144;
    const std::unique_ptr<io::Stream> stream = source.open(path);
    std::string piece(piece_size, '\0');
    while (const std::size_t count = stream->read(piece)) sink(std::string_view(piece).substr(0, count));
  };
}

FixRun::FixRun(const Workspace& workspace, const FixSettings& settings) : workspace_(workspace) {
  std::vector<FoundFile> files = discover(workspace, workspace.roots(workspace.request().paths)).files;
  std::erase_if(files,
                [](const FoundFile& found) { return found.format == nullptr || found.failure || found.is_second_way; });
  std::vector<std::uint64_t> costs(files.size());
  std::ranges::transform(files, costs.begin(), &FoundFile::size);
  // A repair must bring no finding of any rule, whichever rules the command line has chosen to repair.
  is_narrowed_ = strict_after_.select_every_rule();
  strict_before_.select_every_rule();
  std::deque<Auditor> auditors = make_auditors(workspace);

  run_tasks(costs, workspace.jobs(), [&](std::size_t task, std::size_t worker) {
    const FoundFile& found = files[task];
    repairs::Mended mended;
    // An asset on which a rule or a repair throws stays as it is, and the check that follows reports what it has.
    const reports::Entry entry = auditors[worker].make_entry(found, [&](reports::Entry&) {
      const checks::Engine engine = auditors[worker].engine().with(strict_before_.policy());
      mended = repairs::mend(patient_of(workspace, found, engine, settings));
    });
    for (const checks::Finding& failure : entry.outcome.findings)
      workspace.request().tell(found.path + " was not repaired: " + failure.message);
    std::erase_if(mended.files, [&](const auto& file) {
      const io::Entry old = workspace.source().stat(file.first);
      if (old.type == io::EntryType::missing) return !file.second;
      return file.second && file.second->size() == old.size &&
             io::read_all(*workspace.source().open(file.first), old.size) == file.second;
    });
    std::string objection =
        split_packaged(found.path) ? "it lies in a package; repair its source, and build again" : "";
    for (const auto& [path, bytes] : mended.files)
      if (objection.empty() && workspace.source().stat(path).type != io::EntryType::missing)
        objection = settings.objection(path);
    if (!objection.empty()) {
      mended.files.clear();
      refuse_all(mended.repairs, objection);
    }

    const std::scoped_lock lock(mutex_);
    stage(found.path, mended.files);
    if (!mended.repairs.empty()) repairs_[found.path] = std::move(mended.repairs);
  });
  std::ranges::sort(changes_, {}, &Change::path);
}

void FixRun::stage(const std::string& asset, const repairs::Files& files) {
  for (const auto& [path, bytes] : files) {
    const bool exists = workspace_.source().stat(path).type != io::EntryType::missing;
    keep(old_files_, path, exists ? pieces_of(workspace_.source(), path) : nullptr);
    const auto give_bytes = [&all = bytes](const io::Sink& sink) { sink(*all); };
    keep(new_files_, path, bytes ? io::Producer(give_bytes) : nullptr);
    changes_.push_back({path, asset, !bytes});
  }
}

/// With no producer, the file is not there.
void FixRun::keep(repairs::EditedSource& source, const std::string& path, const io::Producer& produce) {
  if (!produce) return source.remove(path);
  const std::string file = path::join(folder_.root(), std::to_string(files_kept_++));
  io::write_atomically(file, produce, false);
  source.put(path, io::DiskSource().stat(file).size, [file] { return io::DiskSource().open(file); });
}

/// Returns whether there were any. The files as they were are checked only if there is a suspect.
bool FixRun::undo_harmful_repairs(const reports::Report& report) {
  std::optional<std::set<std::string>> known;
  std::map<std::string, std::string> harms;  // by asset
  std::set<std::string> changed;
  for (const Change& change : changes_) changed.insert(change.asset);
  for (const reports::Entry& entry : report.entries) {
    for (const checks::Finding& finding : entry.outcome.findings) {
      std::set<std::string> involved = entry.dependencies;
      involved.insert({entry.path, finding.path});
      std::erase_if(involved, [&](const std::string& path) { return !changed.contains(path); });
      if (involved.empty() || !is_on_several_files(finding)) continue;
      if (!known) known = loud_findings_of(run_check(strict_before_));
      for (const std::string& asset : known->contains(identity_of(finding)) ? std::set<std::string>{} : involved)
        harms.emplace(asset, fmt::format("it would bring {} on {}: {}", finding.rule, finding.path, finding.message));
    }
  }
  for (const Change& change : changes_)
    if (harms.contains(change.asset)) new_files_.restore(change.path);
  std::erase_if(changes_, [&](const Change& change) { return harms.contains(change.asset); });
  for (const auto& [asset, why] : harms) refuse_all(repairs_.at(asset), why);
  return !harms.empty();
}

reports::Report FixRun::check() {
  reports::Report report = run_check(strict_after_);
  while (undo_harmful_repairs(report)) report = run_check(strict_after_);
  if (is_narrowed_) report = run_check(after_);
  report.command = "fix";
  const auto is_kept = [](const checks::Repaired& each) { return each.why_not.empty(); };
  for (reports::Entry& entry : report.entries) {
    if (const auto own = repairs_.find(entry.path); own != repairs_.end()) entry.repairs = own->second;
    if (std::ranges::any_of(entry.repairs, is_kept)) entry.old_path = entry.path;
  }
  return report;
}

}  // namespace animaudit::runner
