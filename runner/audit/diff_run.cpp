#include "runner/audit/diff_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/project.hpp"
#include "checks/quality/regression_rule.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/motion/position_errors.hpp"
#include "oracles/model/skin/common_ground.hpp"
#include "oracles/model/skin/views.hpp"
#include "oracles/packages.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/gate/shards.hpp"
#include "runner/surveys/checkout_survey.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/scheduler.hpp"

namespace animaudit::runner {
namespace {

using reports::Change;

struct Sides {
  std::optional<FoundFile> before;
  std::optional<FoundFile> after;
  bool is_unchanged = false;  ///< git says so, and neither side need be read

  bool are_named = false;  ///< the two are all that the run compares

  const FoundFile& named() const { return after ? *after : *before; }
};

using SidesByName = std::map<std::string, Sides>;

bool holds_assets(const Workspace& workspace, const std::string& root) {
  return workspace.source().stat(root).type == io::EntryType::folder || is_package(root);
}

/// What a path leads to, by a name that is the same on both sides.
using TargetOf = std::function<std::string(const FoundFile&)>;

/// An asset is compared under its own name. A link to it counts too once it is pointed elsewhere, or comes or goes
/// while the asset stays.
void drop_steady_links(SidesByName& by_name, const TargetOf& old_target, const TargetOf& new_target) {
  const auto is_link = [](const std::optional<FoundFile>& side) { return side && side->is_second_way; };
  const auto has_link = [&](const auto& item) { return is_link(item.second.before) || is_link(item.second.after); };
  if (std::ranges::none_of(by_name, has_link)) return;
  std::set<std::string> staying;
  for (const auto& [name, sides] : by_name)
    if (sides.before && sides.after) staying.insert(new_target(*sides.after));
  std::erase_if(by_name, [&](const auto& item) {
    const Sides& sides = item.second;
    if (is_link(sides.before) && is_link(sides.after)) return old_target(*sides.before) == new_target(*sides.after);
    if (!has_link(item) || (sides.before && sides.after)) return false;
    return !staying.contains(sides.after ? new_target(*sides.after) : old_target(*sides.before));
  });
}

SidesByName match_files(const Workspace& workspace, const std::string& old_root, const std::string& new_root) {
  // A take that has a file for each frame can be compared with one that is a single file.
  const bool is_mixed = holds_assets(workspace, old_root) != holds_assets(workspace, new_root);
  const auto is_folder = [&](const std::string& root) {
    if (!holds_assets(workspace, root)) return false;
    const Format* format = is_mixed ? identify(workspace, root).format : nullptr;
    return format == nullptr || !format->folder || !format->folder->has_single_file_kin;
  };
  SidesByName by_name;
  for (const auto& [root, side] : {std::pair(old_root, &Sides::before), std::pair(new_root, &Sides::after)}) {
    const std::string base = workspace.policy().in_project(root);
    Discovery discovery = discover(workspace, {root}, nullptr, {}, SecondWays::all);
    mention_ignored_folders(workspace, discovery);
    for (FoundFile& found : discovery.files) {
      std::string name = is_folder(root) ? path::relative(workspace.policy().place_of(found.path), base) : ".";
      // Two modules of a bundle may each have a file of one name.
      while (by_name[name].*side) name += '+';
      by_name[name].*side = std::move(found);
      by_name[name].are_named = !is_folder(root);
    }
  }
  if (is_folder(old_root) != is_folder(new_root))
    throw UserError(
        fmt::format("diff takes two files, or two folders or packages, and only {} is a folder or a package",
                    is_folder(old_root) ? old_root : new_root));
  const auto target_from = [&](const std::string& root) {
    return [&source = workspace.source(), base = workspace.source().identity(root)](const FoundFile& found) {
      return path::relative(source.identity(found.path), base);
    };
  };
  drop_steady_links(by_name, target_from(old_root), target_from(new_root));
  return by_name;
}

SidesByName match_revision(const Workspace& then, const Workspace& now, const std::vector<std::string>& roots,
                           const git::Changes& changes, const std::string& contract) {
  const auto is_in = [](const Workspace& side, const std::string& root) {
    return side.source().stat(root).type != io::EntryType::missing;
  };
  for (const std::string& root : roots)
    if (!is_in(then, root) && !is_in(now, root)) throw UserError(fmt::format("{} exists on neither side", root));
  SidesByName by_name;
  for (const auto& [workspace, side] : {std::pair(&then, &Sides::before), std::pair(&now, &Sides::after)}) {
    std::vector<std::string> present;
    for (const std::string& root : roots)
      if (is_in(*workspace, root)) present.push_back(root);
    for (FoundFile& found : discover(*workspace, present, nullptr, {}, SecondWays::all).files) {
      std::string name = workspace->policy().place_of(found.path);
      while (by_name[name].*side) name += '+';
      by_name[name].*side = std::move(found);
    }
  }
  drop_steady_links(
      by_name, [&](const FoundFile& found) { return then.source().identity(found.path); },
      [&](const FoundFile& found) { return now.source().identity(found.path); });
  const auto is_touched = [&](const Sides& sides) {
    return changes.touch(sides.named().path) ||
           (sides.before && changes.has(then.source().identity(sides.before->path)));
  };
  // What is on one side only and has not changed is ignored by git.
  std::erase_if(by_name, [&](const auto& item) {
    const Sides& sides = item.second;
    return !(sides.before && sides.after) && !is_touched(sides);
  });
  const bool has_other_changes =
      std::any_of(changes.paths().begin(), changes.paths().end(),
                  [](const std::string& changed) { return format_by_extension(changed) == nullptr; });
  for (auto& [name, sides] : by_name) {
    const FoundFile& found = sides.named();
    const bool has_parts_elsewhere = found.format != nullptr && found.format->has_content_elsewhere() &&
                                     has_other_changes && sides.after &&
                                     found.format->other_files->are_read(now.source(), found.path);
    sides.is_unchanged = contract == "same" && found.format != nullptr && !is_touched(sides) && !has_parts_elsewhere;
  }
  return by_name;
}

void add_figures(const Views& before, const Views& after, reports::Entry& entry) {
  entry.figures = checks::figure_pairs(before, after);
  const auto is_clip = [](const View& view) { return view.type == typeid(motion::Clip) && view.data != nullptr; };
  const bool is_lone = std::count_if(before.begin(), before.end(), is_clip) == 1 &&
                       std::count_if(after.begin(), after.end(), is_clip) == 1;
  for (const View& now : after) {
    const auto then =
        is_clip(now)
            ? std::find_if(before.begin(), before.end(),
                           [&](const View& view) { return is_clip(view) && (is_lone || view.clip == now.clip); })
            : before.end();
    if (then == before.end()) continue;
    for (const Metric& error :
         position_errors(*static_cast<const motion::Clip*>(then->data), *static_cast<const motion::Clip*>(now.data)))
      entry.metrics.add({(now.clip.empty() ? "" : now.clip + "/") + error.name, error.value, error.unit});
  }
}

void add_variety(std::vector<reports::Entry>& entries) {
  const checks::QualityNotes none;
  std::vector<const checks::QualityNotes*> notes;
  notes.reserve(entries.size());
  for (const reports::Entry& entry : entries) notes.push_back(entry.quality ? entry.quality.get() : &none);
  for (std::size_t i = 0; const std::vector<checks::FigurePair>& figures : checks::variety_of(notes)) {
    entries[i].figures.insert(entries[i].figures.end(), figures.begin(), figures.end());
    ++i;
  }
}

void compare_views(const checks::Engine& engine, const std::string& contract, const Views& before, const Views& after,
                   reports::Entry& entry) {
  entry.outcome = engine.compare(contract, entry.path, before, after);
  add_figures(before, after, entry);
  if (contract != checks::quality_contract) return;
  entry.quality = std::make_shared<checks::QualityNotes>(checks::QualityNotes::of(before, after));
  const std::vector<checks::FigurePair> shares = checks::flagged_shares(
      before, engine.audit(entry.path, before).findings, after, engine.audit(entry.path, after).findings);
  entry.figures.insert(entry.figures.end(), shares.begin(), shares.end());
}

/// Characters of two formats are an export and its source, of which only the animation can be the same.
void compare_files(const checks::Engine& engine, const std::string& contract, const Views& before, const Views& after,
                   reports::Entry& entry) {
  const auto* old_character = find_view<skin::Character>(before);
  const auto* new_character = find_view<skin::Character>(after);
  if (old_character == nullptr || new_character == nullptr || is_damaged(before) || is_damaged(after) ||
      find_view<AssetKind>(before)->name == find_view<AssetKind>(after)->name)
    return compare_views(engine, contract, before, after, entry);
  auto [then, now] = on_common_ground(*old_character, *new_character);
  const skin::CharacterViews old_views(std::move(then));
  const skin::CharacterViews new_views(std::move(now));
  compare_views(engine, contract, old_views.views(), new_views.views(), entry);
  entry.outcome.is_partial = true;
  entry.outcome.skipped.edit().emplace("golden.structure",
                                       "between two formats, meshes and the rest pose are not compared");
}

/// `old_prefix` tells the two sides apart when they have one path.
void compare(Auditor& old_reader, Auditor& auditor, const std::string& contract, const Sides& sides,
             const std::string& old_prefix, reports::Entry& entry) {
  if (sides.is_unchanged) {
    entry.change = Change::unchanged;
    return;
  }
  const checks::Engine& engine = auditor.engine();
  const auto before = sides.before ? old_reader.load(*sides.before, true) : nullptr;
  const auto after = sides.after ? auditor.load(*sides.after, true) : nullptr;
  const LoadedFile& named = after ? *after : *before;
  (after ? auditor : old_reader).describe(named, entry);
  if (named.is_foreign() && (!before || before->is_foreign())) {
    entry.outcome = engine.audit(entry.path, named.views());
    return;
  }

  entry.change = !before ? Change::added : !after ? Change::removed : Change::equivalent;
  if (before && after) {
    entry.old_path = old_prefix + sides.before->path;
    compare_files(engine, contract, before->views(), after->views(), entry);
    // That contract lets the motion differ, and so cannot say that it is the same.
    entry.outcome.is_partial |= contract == checks::quality_contract;
    if (entry.outcome.is_partial) entry.change = Change::partly_compared;
    if (!entry.outcome.findings.empty()) entry.change = Change::changed;
  }
  // A file that was removed needs no reading, unless it is a package that hides what it held.
  for (const auto& [file, found] : {std::pair(after || is_package(entry.path) ? before.get() : nullptr, &sides.before),
                                    std::pair(after.get(), &sides.after)}) {
    if (file == nullptr || !is_damaged(file->views())) continue;
    if (file->is_foreign() && sides.are_named)
      throw UserError(fmt::format("{} {}", (*found)->path, file->state().failure->what()));
    checks::Outcome damage = engine.explain_damage((*found)->path, file->views());
    if (!damage.has_error() && !entry.outcome.has_error())
      damage.absorb(engine.fail_comparison((*found)->path, find_view<Undecoded>(file->views()) != nullptr
                                                               ? "the asset cannot be decoded, so it cannot be compared"
                                                               : "the asset is too damaged to compare"));
    // Under that contract, a clip that the new version has mended is no fault.
    const bool is_mended = contract == checks::quality_contract && after && !is_damaged(after->views());
    for (checks::Finding& finding : damage.findings) {
      if (file == before.get() && (is_mended || !old_prefix.empty()))
        finding.message = fmt::format("in {}{}, {}", old_prefix, finding.path, finding.message);
      if (is_mended) finding.severity = checks::Severity::note;
    }
    entry.outcome.absorb(std::move(damage));
    // It has no figures to be held to, so it is judged by itself.
    if (is_mended) entry.outcome.absorb(engine.audit(entry.path, after->views()));
    entry.change = Change::unreadable;
  }
}

/// What the project around the new side says against each change.
void add_objections(const Workspace& workspace, const Workspace& old_side, const std::vector<const Sides*>& matches,
                    History history, std::vector<reports::Entry>& entries) {
  std::vector<FoundFile> changed;
  std::map<std::string, std::string> old_paths;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (entries[at].change != Change::changed && entries[at].change != Change::removed &&
        entries[at].change != Change::added)
      continue;
    const Sides& sides = *matches[at];
    if (sides.before) old_paths[sides.named().path] = sides.before->path;
    if (sides.after) {
      changed.push_back(*sides.after);
    } else {
      history.removed.push_back(sides.before->path);
    }
  }
  history.read = [&](const std::string& path, const History::Visit& visit) {
    if (old_paths.contains(path)) read_asset(old_side, old_paths.at(path), visit);
  };
  auto objections = objections_to(workspace, changed, history);
  for (reports::Entry& entry : entries)
    if (objections.contains(entry.path)) entry.outcome.absorb(std::move(objections[entry.path]));
}

/// Leaves only the shard's part of `sides`.
void keep_shard(const Workspace& workspace, const std::string& old_commit, SidesByName& sides,
                reports::Report& report) {
  if (workspace.request().shard.empty()) return;
  std::vector<std::string> names;
  std::vector<FoundFile> assets;
  std::string shared = fmt::format("diff\n{}\n{}\n", report.contract, old_commit);
  for (const auto& [name, both] : sides) {
    names.push_back(name);
    if (both.after) assets.push_back(*both.after);
    if (both.before && old_commit.empty()) assets.push_back(*both.before);
    shared += fmt::format("{}\n{}\n{}\n", both.named().path, both.named().size, both.before ? both.before->size : 0);
  }
  report.shard = shard_of(workspace, shared, assets);
  const std::vector<bool> is_ours = share_of(report.shard, names);
  for (std::size_t i = 0; i < names.size(); ++i)
    if (!is_ours[i]) sides.erase(names[i]);
}

}  // namespace

Past::Past(const Workspace& now)
    : revision(now.request().against, now.policy().working_directory), workspace(now, revision) {
  workspace.mark_as_commit();
  revision.prefetch(now.roots(now.request().paths));
}

reports::Report run_diff(const Workspace& workspace, const Past* past) {
  const Request& request = workspace.request();
  const std::vector<std::string> roots = workspace.roots(request.paths);
  const bool judges_quality = request.contract == checks::quality_contract;
  if (judges_quality && !request.shard.empty())
    throw UserError("the contract quality judges all the clips together, so it cannot be run in shards");
  const bool has_past = past != nullptr;
  const Workspace& old_side = has_past ? past->workspace : workspace;
  const std::string old_prefix = has_past ? request.against + ":" : "";
  Acceptance acceptance(workspace, roots, nullptr);
  SidesByName by_name = has_past
                            ? match_revision(old_side, workspace, roots, past->revision.changes(), request.contract)
                            : match_files(workspace, roots.at(0), roots.at(1));
  const checks::AbsentFiles absent =
      has_past ? outside_checkout(workspace, roots, past->revision.changes()) : checks::AbsentFiles{};
  for (const checks::AbsentFiles::File& file : absent.files) by_name.erase(workspace.policy().place_of(file.path));
  if (by_name.empty() && absent.files.empty()) refuse_empty_run(roots);
  reports::Report report{.command = "diff", .contract = request.contract, .against = request.against};
  keep_shard(workspace, has_past ? past->revision.commit() : "", by_name, report);

  std::vector<const Sides*> matches;
  std::vector<std::uint64_t> costs;
  for (const auto& [name, sides] : by_name) {
    matches.push_back(&sides);
    costs.push_back(sides.named().size);
  }
  report.entries.resize(matches.size());
  std::deque<Auditor> auditors = make_auditors(workspace);
  run_tasks(costs, workspace.jobs(), [&](std::size_t task, std::size_t worker) {
    Auditor& auditor = auditors[worker];
    Auditor historian(old_side);
    report.entries[task] = auditor.make_entry(matches[task]->named(), [&](reports::Entry& entry) {
      compare(has_past ? historian : auditor, auditor, request.contract, *matches[task], old_prefix, entry);
    });
  });

  for (const SurveyKind* kind : survey_kinds())
    if (kind->explain_changes != nullptr) kind->explain_changes(workspace, report.entries);
  if (request.contract == "same")
    add_objections(workspace, old_side, matches,
                   has_past ? History{.name = request.against} : History{.name = "the old side", .old_root = roots[0]},
                   report.entries);

  checks::Inventory inventory{.against_goldens = false};
  for (const reports::Entry& entry : report.entries) {
    if (entry.change == Change::added) inventory.added.push_back(entry.path);
    if (entry.change == Change::removed) inventory.removed.push_back(entry.path);
  }
  if (has_past || holds_assets(workspace, roots[0]))
    report.project = auditors.front().engine().audit_project({View::of(inventory)});
  if (!absent.files.empty() && (!report.shard || report.shard->index == 1))
    report.project.absorb(auditors.front().engine().audit_project({View::of(absent)}));
  if (judges_quality) {
    add_variety(report.entries);
    checks::QualityTable table = report.quality();
    table.path = roots.back();
    report.project.absorb(auditors.front().engine().audit_project({View::of(table)}));
  }
  conclude(report, workspace, roots, acceptance);
  return report;
}

}  // namespace animaudit::runner
