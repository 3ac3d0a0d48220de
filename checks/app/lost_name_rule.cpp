// The rule that no code still holds a name that an asset has lost.

#include <fmt/core.h>

#include <algorithm>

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
    for (auto [at, end] = uses_.equal_range(fmt::format("{}:{}", seen.path, seen.line)); at != end; ++at) {
      const auto [app, use] = at->second;
      const bool is_of_name = use->name.find(name) != std::string::npos || use->within == name;
      if (!is_of_name || use->action == Use::Action::unchecked) continue;
      const Verdict verdict = verdict_on(apps_, *app, *use);
      if (verdict.state == Verdict::State::fails && is_reported && app->is_audited && use->doubt.empty() &&
          !use->fails_silently)
        return true;
      if (use->targets.empty() || verdict.state != Verdict::State::holds) return false;
      is_followed = true;
    }
    return is_followed || goes_to_own_copy(seen, name);
  }

 private:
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

void check_lost_names(const LostNames& lost, Context& context) {
  if (lost.sightings.empty()) return;
  const Analysis analysis(*lost.apps);
  std::set<std::tuple<std::string, std::size_t, std::string>> said;
  for (const LostNames::Sighting& seen : lost.sightings) {
    const Losses& losses = *seen.losses;
    const std::string_view name = losses.held_by(seen.string);
    if (analysis.accounts_for(seen, name, lost.has_references_beside)) continue;
    std::string message = losses.is_removed
                              ? fmt::format("{} is still here, and {} is gone since {}", text::quoted(seen.string),
                                            losses.asset, losses.since)
                              : fmt::format("{} is still here, and {} has lost {} since {}", text::quoted(seen.string),
                                            losses.asset, losses.names.find(name)->second, losses.since);
    if (said.emplace(seen.path, seen.line, message).second)
      context.report({.message = std::move(message),
                      .subject = std::string(name),
                      .line = seen.line,
                      .parts = {{losses.asset, {}}},
                      .path = seen.path});
  }
}

}  // namespace

const Rule app_lost_name{
    .id = "app.lost-name",
    .summary = "Code, markup or a resource still holds a name that a Rive or Lottie file has lost.",
    .why =
        "No analysis follows every way by which a string reaches a player, and one that it misses fails on the device.",
    .fix = "Change the line along with the file, or give the name back. If the string means something else, waive it.",
    .details =
        "A name is lost if the file's golden, the old side of a diff or the base of `--since` has it, and the file "
        "does "
        "not. A file that was removed has lost its own name. Each such name is looked for as a whole string in every "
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
