// The rule that no code still holds a name that an asset has lost.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/bearings.hpp"
#include "checks/app/losses.hpp"
#include "checks/app/verdict.hpp"
#include "checks/rules.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using project::Use;

/// What the analysis of the code says of the strings on each line.
class Analysis {
 public:
  explicit Analysis(const Apps& apps) : apps_(apps) {
    for (const auto* group : {&apps.apps, &apps.others})
      for (const project::App* app : *group) {
        for (const std::string& file : app->code) app_of_.emplace(file, app);
        for (const Use& use : app->uses)
          uses_.emplace(use.written_at.empty() ? fmt::format("{}:{}", use.path, use.line) : use.written_at,
                        std::pair(app, &use));
      }
  }

  /// Whether the string is known to go only to files that have it or, with `is_reported`, to be an error already.
  bool accounts_for(const LostNames::Sighting& seen, std::string_view name, bool is_reported) const {
    bool is_followed = false;
    bool may_go_astray = false;
    for (auto [at, end] = uses_.equal_range(fmt::format("{}:{}", seen.path, seen.line)); at != end; ++at) {
      const auto [app, use] = at->second;
      const bool is_of_name = use->name.find(name) != std::string::npos || use->within == name;
      if (!is_of_name || use->action == Use::Action::unchecked) continue;
      const Verdict verdict = verdict_on(apps_, *app, *use);
      if (verdict.state == Verdict::State::fails && is_reported && app->is_audited && use->doubt.empty() &&
          !use->fails_silently)
        return true;
      is_followed = true;
      may_go_astray |= use->targets.empty() || verdict.state != Verdict::State::holds ||
                       (use->is_shared && takes_unknown_names(seen.losses->asset));
    }
    return is_followed ? !may_go_astray : goes_to_own_copy(seen, name);
  }

 private:
  /// Whether a source file that loads the asset passes a name that was not followed.
  bool takes_unknown_names(const std::string& asset) const {
    const std::vector<Bearing> bearings = bearings_on(apps_, asset);
    return std::any_of(bearings.begin(), bearings.end(), [&](const Bearing& load) {
      return load.use->action == Use::Action::loads &&
             std::any_of(bearings.begin(), bearings.end(), [&](const Bearing& other) {
               return other.use->action == Use::Action::unchecked && other.use->path == load.use->path;
             });
    });
  }

  /// In a repository of several apps, each may have its own copy of a file.
  bool goes_to_own_copy(const LostNames::Sighting& seen, std::string_view name) const {
    for (auto [at, end] = app_of_.equal_range(seen.path); at != end; ++at) {
      const std::vector<std::string>& own = at->second->animations;
      const auto has_it = [&](const std::string& path) {
        const auto file = apps_.files.find(path);
        return path::file_name(path) == path::file_name(seen.losses->asset) && file != apps_.files.end() &&
               file->second.has_name(name);
      };
      if (std::count(own.begin(), own.end(), seen.losses->asset) == 0 && std::any_of(own.begin(), own.end(), has_it))
        return true;
    }
    return false;
  }

  const Apps& apps_;
  std::multimap<std::string, std::pair<const project::App*, const Use*>> uses_;  ///< by the place of their string
  std::multimap<std::string, const project::App*> app_of_;                       ///< by source file
};

std::string what_was_lost(const Losses& losses, std::string_view name) {
  if (losses.is_removed) return fmt::format("{} is gone since {}", losses.asset, losses.since);
  const std::string& what = losses.names.find(name)->second;
  return losses.successor.empty()
             ? fmt::format("{} has lost {} since {}", losses.asset, what, losses.since)
             : fmt::format("{}, which replaces {}, lacks {}", losses.successor, losses.asset, what);
}

/// An everyday word stands on many lines that have nothing to do with animation. Those in files that mention neither a
/// player nor the asset are then one finding, on the asset, so that one waiver accepts them and leaves the others.
void report_name(const Losses& losses, std::string_view name, const std::vector<const LostNames::Sighting*>& sightings,
                 Context& context) {
  constexpr std::size_t most_far_lines = 8;
  std::vector<std::string> far;
  for (const LostNames::Sighting* seen : sightings)
    if (!seen->is_near) far.push_back(fmt::format("{}:{}", seen->path, seen->line));
  Finding finding{.subject = std::string(name), .parts = {{losses.asset, {}}}};
  finding.held_to = {losses.successor.empty() ? losses.asset : losses.successor};
  if (!losses.successor.empty()) finding.parts[losses.successor] = {};
  for (const LostNames::Sighting* seen : sightings) {
    if (!seen->is_near && far.size() > most_far_lines) continue;
    finding.message = fmt::format("{} is still here, and {}", text::quoted(seen->string), what_was_lost(losses, name));
    std::tie(finding.path, finding.line) = std::tie(seen->path, seen->line);
    context.report(finding);
  }
  if (far.size() <= most_far_lines) return;
  finding.message = fmt::format("{}, and files that do not mention it still hold {}: {}", what_was_lost(losses, name),
                                text::quoted(name), text::listing(far, far.size()));
  finding.path = losses.asset;
  finding.line = 0;
  context.report(std::move(finding));
}

void check_lost_names(const LostNames& lost, Context& context) {
  if (lost.sightings.empty()) return;
  const Analysis analysis(*lost.apps);
  std::map<std::pair<const Losses*, std::string_view>, std::vector<const LostNames::Sighting*>> by_name;
  for (const LostNames::Sighting& seen : lost.sightings) {
    const std::string_view name = seen.losses->held_by(seen.string);
    if (analysis.accounts_for(seen, name, lost.has_references_beside)) continue;
    auto& same = by_name[{seen.losses, name}];
    if (same.empty() || same.back()->path != seen.path || same.back()->line != seen.line) same.push_back(&seen);
  }
  for (const auto& [key, sightings] : by_name) report_name(*key.first, key.second, sightings, context);
}

}  // namespace

const Rule app_lost_name{
    .id = "app.lost-name",
    .is_on_shared_input = true,
    .summary = "Code, markup or a resource still holds a name that a Rive or Lottie file has lost.",
    .why =
        "No analysis follows every way by which a string reaches a player, and one that it misses fails on the device.",
    .fix = "Change the line along with the file, or give the name back. If the string means something else, waive it.",
    .details =
        "A name is lost if the file's golden, the old side of a diff or the base of `--since` has it, and the file "
        "does "
        "not. A file that was removed has lost its own name, and those that the file which replaces it lacks. Each "
        "such name is looked for as a whole string in every "
        "text "
        "file that may ship, in any language. A string is let off if it is in a comment, if it is used up where it "
        "stands, "
        "as in a log line or a `class` attribute, or if it was followed to files that have the name. `bless` refuses "
        "the "
        "file while a finding stands.",
    .example =
        "[[waiver]]\nrule = \"app.lost-name\"\npath = \"src/status.ts\"\nsubject = \"idle\"\nreason = \"a state of the "
        "upload, and no animation\"\n",
    .checks = {on_project<check_lost_names>()}};

}  // namespace animaudit::checks
