#include "runner/gate/acceptance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "checks/project.hpp"
#include "checks/registry.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "runner/gate/baseline_migration.hpp"
#include "runner/git/repository.hpp"
#include "runner/workspace/auditor.hpp"

namespace animaudit::runner {
namespace {

bool waives(const Waiver& waiver, const checks::Policy& policy, const std::string& asset,
            const checks::Finding& finding) {
  const auto fits = [](const std::string& pattern, const std::string& name) {
    return pattern.empty() || pattern::name_matches(pattern, name);
  };
  return checks::find_rule(finding.rule)->answers_to(waiver.rule) && fits(waiver.subject, finding.subject) &&
         fits(waiver.clip, finding.clip) &&
         (pattern::covers(waiver.path, policy.place_of(finding.path)) ||
          pattern::covers(waiver.path, policy.place_of(asset)));
}

}  // namespace

Acceptance::Acceptance(const Workspace& workspace, const std::vector<std::string>& roots, const Discovery* audited)
    : request_(workspace.request()), workspace_(workspace), roots_(roots), audited_(audited) {
  path_ = audited != nullptr ? workspace.config().baseline : "";
  baseline_.profile = workspace.policy().profile;
  if (!path_.empty()) read_baseline();
  if (!request_.prune_baseline) return;
  if (path_.empty()) throw UserError("there is no baseline to prune; name it with --baseline, or in the configuration");
  if (const std::string reason = why_partial(); !reason.empty())
    throw UserError(fmt::format("a baseline is pruned only by a run over the whole project, and {}", reason));
}

void Acceptance::read_baseline() {
  const bool is_written = !request_.write_baseline.empty();
  if (is_written && format_by_extension(path_) != nullptr)
    throw UserError(fmt::format("{} is the name of an asset, and a baseline is never written over one", path_));
  if (workspace_.source().stat(path_).type == io::EntryType::missing) {
    if (is_written) return;
    throw UserError(
        fmt::format("the baseline {0} does not exist; `animaudit check --write-baseline {0}` makes it", path_));
  }
  try {
    text_ = io::read_file(workspace_.source(), path_);
    baseline_ = parse_baseline(text_, path_);
  } catch (const io::ReadError& error) {
    if (!is_written || error.fault != io::Fault::empty)
      throw UserError(fmt::format("the baseline {} {}", path_, error.what()));
  } catch (const UserError&) {
    if (!is_written || !looks_like_baseline(text_) || !why_partial().empty()) throw;
  }
}

bool Acceptance::covers_project() const {
  const std::string& here = workspace_.policy().working_directory;
  const auto is_covered = [&](const std::string& path) {
    return std::any_of(roots_.begin(), roots_.end(), [&](const std::string& root) {
      return path::is_within(path::join(here, path), path::join(here, root));
    });
  };
  const std::vector<std::string> whole = workspace_.roots({});
  if (std::all_of(whole.begin(), whole.end(), is_covered)) return true;
  const auto is_file = [&](const std::string& root) {
    return workspace_.source().stat(root).type != io::EntryType::folder;
  };
  if (std::any_of(roots_.begin(), roots_.end(), is_file)) return false;
  if (audited_ == nullptr && request_.against.empty()) return true;
  // With no configuration to say what the project is, the baseline does.
  if (workspace_.config().path.empty())
    return std::all_of(baseline_.findings.begin(), baseline_.findings.end(),
                       [&](const BaselineEntry& known) { return is_covered(known.path); });
  const auto is_missing = [&](const std::string& root) {
    return workspace_.source().stat(root).type == io::EntryType::missing;
  };
  if (std::any_of(whole.begin(), whole.end(), is_missing)) return false;
  const std::vector<FoundFile> files = discover(workspace_, whole).files;
  return std::all_of(files.begin(), files.end(), [&](const FoundFile& found) { return is_covered(found.path); });
}

std::string Acceptance::why_partial() const {
  if (!request_.select.empty() || !request_.ignore.empty()) return "--select and --ignore leave rules out";
  if (baseline_.profile != workspace_.policy().profile)
    return fmt::format("this one was written with the {} profile", name_of(baseline_.profile));
  if (!covers_project()) return "the paths that were named leave assets out";
  const auto is_absent = [&](const BaselineEntry& known) {
    return workspace_.source().stat(workspace_.from_project(known.path)).type == io::EntryType::missing;
  };
  const auto repository = std::any_of(baseline_.findings.begin(), baseline_.findings.end(), is_absent)
                              ? git::Repository::find(workspace_.policy().working_directory)
                              : std::nullopt;
  return repository && repository->is_sparse() ? "this checkout is sparse" : "";
}

void Acceptance::judge(const View& lines, reports::Report& report, std::vector<checks::Finding>* withheld) const {
  checks::Outcome outcome = Auditor(workspace_).engine().audit_project({lines});
  if (withheld != nullptr) {
    for (checks::Finding& finding : std::exchange(outcome.findings, {})) {
      outcome.passed.edit().insert(checks::find_rule(finding.rule)->id);
      withheld->push_back(std::move(finding));
    }
  }
  report.project.absorb(std::move(outcome));
}

/// `check` and `diff` run different rules, and neither may call the other's waiver unused.
bool Acceptance::can_judge(const Waiver& waiver, const reports::Report& report) const {
  const Config& config = workspace_.config();
  const auto runs_here = [&](const checks::Check& check) {
    if (check.scope != checks::Scope::pair) return audited_ != nullptr;
    return check.contract == report.contract ||
           (audited_ != nullptr && ((check.contract == "same" && config.golden_folder) ||
                                    std::any_of(config.pairs.begin(), config.pairs.end(), [&](const PairRule& pair) {
                                      return pair.contract == check.contract;
                                    })));
  };
  return std::any_of(checks::registry().begin(), checks::registry().end(), [&](const checks::Rule* rule) {
    return rule->answers_to(waiver.rule) && std::any_of(rule->checks.begin(), rule->checks.end(), runs_here);
  });
}

void Acceptance::apply_waivers(reports::Report& report, bool is_whole) const {
  const Config& config = workspace_.config();
  checks::ExpiredWaivers expired{{config.path}};
  checks::UnusedWaivers unused{{config.path}};
  for (const Waiver& waiver : config.waivers) {
    const std::string name = fmt::format("{} on {}", waiver.rule, waiver.path);
    if (waiver.has_expired()) {
      expired.lines.push_back(
          {waiver.line, name, fmt::format("the waiver of {} expired on {}: {}", name, waiver.expires, waiver.reason)});
      continue;
    }
    bool is_used = false;
    for (reports::Entry& entry : report.entries) {
      std::erase_if(entry.outcome.findings, [&](const checks::Finding& finding) {
        if (!waives(waiver, workspace_.policy(), entry.path, finding)) return false;
        entry.accepted.push_back({finding, waiver.reason});
        return is_used = true;
      });
    }
    if (!is_used && can_judge(waiver, report))
      unused.lines.push_back({waiver.line, name, fmt::format("the waiver of {} matches no finding", name)});
  }
  std::vector<checks::Finding> said_by_the_first_shard;
  judge(View::of(expired), report, report.shard && report.shard->index > 1 ? &said_by_the_first_shard : nullptr);
  if (is_whole) judge(View::of(unused), report, report.shard ? &report.shard->idle : nullptr);
}

void Acceptance::apply_baseline(reports::Report& report, bool is_whole, const OtherAssets& other_assets) const {
  const bool is_written = !request_.write_baseline.empty();
  const bool is_updated = is_written || request_.prune_baseline;
  report.inputs.insert(path_);
  // A part of a run says nothing of stale lines. So if it found only notes, a large baseline need not be indexed.
  const auto has_only_notes = [](const reports::Entry& entry) {
    return std::ranges::all_of(entry.outcome.findings,
                               [](const checks::Finding& each) { return each.severity == checks::Severity::note; });
  };
  if (!is_whole && !is_updated && std::ranges::all_of(report.entries, has_only_notes)) return;

  Baseline baseline(workspace_, audited_->files,
                    migrated(baseline_.findings, report.entries, workspace_, audited_->files));
  for (reports::Entry& entry : report.entries) {
    for (const checks::Finding& finding : entry.outcome.findings)
      if (is_written && finding.rule == "file.lfs-pointer")
        throw UserError(
            fmt::format("no baseline was written: {} is a Git LFS pointer; run `git lfs pull`", finding.path));
  }
  baseline.accept(report.entries, is_written, [&] {
    if (is_written || !other_assets) return std::vector<reports::Entry>{};
    reports::Report others = other_assets();
    apply_waivers(others, false);
    return std::move(others.entries);
  });
  if (is_updated) {
    const BaselineFile file{baseline_.profile, baseline.updated(is_whole)};
    io::write_atomically(workspace_.source().identity(path_), write_baseline(file));
    request_.tell(fmt::format("wrote {} to {}, which had {}", text::count_of(file.findings.size(), "known finding"),
                              path_, baseline_.findings.size()));
    return;
  }
  if (!is_whole) return;

  std::set<std::string> assets;
  for (const FoundFile& found : audited_->files) assets.insert(workspace_.policy().in_project(found.path));
  std::set<std::string> ours;
  for (const reports::Entry& entry : report.entries) ours.insert(workspace_.policy().in_project(entry.path));
  checks::StaleBaseline on_our_assets{{path_}};
  checks::StaleBaseline elsewhere{{path_}};
  for (const BaselineEntry* known : baseline.stale()) {
    if (assets.contains(known->path) && !ours.contains(known->path)) continue;
    const std::string name = fmt::format("{} on {}{}", known->rule, known->path,
                                         known->subject.empty() ? "" : fmt::format(" ({})", known->subject));
    (assets.contains(known->path) ? on_our_assets : elsewhere)
        .lines.push_back({known->line, name, name + " no longer occurs"});
  }
  judge(View::of(on_our_assets), report, report.shard ? &report.shard->stale : nullptr);
  judge(View::of(elsewhere), report, report.shard ? &report.shard->idle : nullptr);
}

void Acceptance::apply(reports::Report& report, const OtherAssets& other_assets) {
  const bool has_waivers = !workspace_.config().waivers.empty();
  if (!has_waivers && path_.empty()) return;
  // Another run may have written the file since we read it, and must not do so until we have.
  std::optional<io::FolderLock> lock;
  if (!path_.empty() && (!request_.write_baseline.empty() || request_.prune_baseline)) {
    lock.emplace(path::parent(workspace_.source().identity(path_)));
    read_baseline();
  }
  const bool is_whole = !report.since && why_partial().empty();
  if (has_waivers) apply_waivers(report, is_whole);
  if (!path_.empty()) apply_baseline(report, is_whole, other_assets);
  report.complete();
}

bool is_waived(const Workspace& workspace, const std::string& asset, const checks::Finding& finding) {
  return std::ranges::any_of(workspace.config().waivers, [&](const Waiver& waiver) {
    return !waiver.has_expired() && waives(waiver, workspace.policy(), asset, finding);
  });
}

}  // namespace animaudit::runner
