// Rules on what the clips, controllers, scenes and scripts of a game refer to.

#include <fmt/core.h>

#include "checks/context.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/engine/asset.hpp"
#include "oracles/project/engine/lost_names.hpp"

namespace animaudit::checks {
namespace {

using engine::References;

void report_broken(const References& references, Context& context) {
  for (const auto& [reference, text, is_mild, file] : references.broken)
    context.report(
        {.message = text,
         .subject = reference.name,
         .line = reference.line,
         .severity = is_mild ? std::optional(Severity::warning) : std::nullopt,
         .path = reference.path,
         .held_to = file.empty() || file == reference.path ? std::vector<std::string>{} : std::vector{file}});
  if (references.checked.empty() && references.broken.empty()) context.qualify("no reference could be followed");
}

void report_unchecked(const References& references, Context& context) {
  std::map<std::pair<std::string, std::string>, std::vector<engine::Reference>> by_cause;
  for (const References::Remark& remark : references.unchecked)
    by_cause[{remark.reference.path, remark.text}].push_back(remark.reference);
  for (const auto& [cause, all] : by_cause) {
    const engine::Reference& first = all.front();
    // Code that is quoted already stands as it is.
    const std::string name =
        first.name.find_first_of("'\"") == std::string::npos ? text::quoted(first.name) : first.name;
    const std::string what = first.name.empty() ? "references here were"
                             : all.size() == 1  ? name + " was"
                                                : fmt::format("{} and {} more were", name, all.size() - 1);
    context.report({.message = fmt::format("{} not followed: {}", what, cause.second),
                    .subject = cause.second,
                    .line = first.line,
                    .path = cause.first});
  }
}

void report_unposed(const engine::Contents& contents, Context& context) {
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const engine::Clip& clip : contents.clips)
    if (!clip.obstacle.empty())
      by_cause[clip.obstacle].push_back(clip.name.empty() ? clip.part : text::quoted(clip.name));
  for (const auto& [cause, clips] : by_cause)
    context.report({.message = fmt::format("the motion of {} was not judged: {}", text::listing(clips, 2), cause),
                    .subject = "poses"});
}

void report_stuck(const References& references, Context& context) {
  for (const auto& [state, text, is_mild, file] : references.stuck)
    context.report({.message = text,
                    .subject = state.name,
                    .line = state.line,
                    .severity = is_mild ? std::optional(Severity::note) : std::nullopt,
                    .path = state.path});
}

void report_lost_names(const engine::LostNames& lost, Context& context) {
  for (const auto& [place, loss, is_near] : lost.sightings)
    context.report({.message = fmt::format("{} is still here, and {} has lost {} since {}", text::quoted(place.name),
                                           loss.asset, loss.what, loss.since),
                    .subject = place.name,
                    .line = place.line,
                    .severity = is_near ? std::nullopt : std::optional(Severity::warning),
                    .parts = {{loss.asset, {}}},
                    .path = place.path,
                    .held_to = {loss.asset}});
}

}  // namespace

const Rule engine_state{
    .id = "engine.state",
    .severity = Severity::warning,
    .summary = "A state of a Unity controller or a Godot tree cannot be reached, or cannot be left.",
    .why = "Its clip never plays, or the character stays in it for good.",
    .fix = "Add the transition that is missing, or delete the state.",
    .details =
        "A state counts as reached if a script or a scene has its name as a string. It is a warning if the state has "
        "transitions "
        "out of it, so that it seems meant to play, and no script computes the name of a state. All else is a note. A "
        "state whose "
        "name says that it is an end, such as Dead, need not be left, and a machine without transitions is not judged.",
    .checks = {on_project<report_stuck>()}};

const Rule engine_lost_name{
    .id = "engine.lost-name",
    .is_on_shared_input = true,
    .summary = "A game's script still holds a name that a controller, a scene, a library or a model has lost.",
    .why =
        "No analysis follows every way by which a string reaches a player, and one that it misses fails in the game.",
    .fix = "Change the line along with the file, or give the name back. If the string means something else, waive it.",
    .details =
        "It is to games what `app.lost-name` is to apps, for the names of parameters, states and clips. A string is "
        "let off if "
        "`engine.reference` followed it, if it goes to a log, an input, a tag or a sound, or if another file has "
        "gained the name. "
        "In a script that does not speak of animation it is a warning.",
    .checks = {on_project<report_lost_names>()}};

const Rule engine_reference{
    .id = "engine.reference",
    .summary = "A game names a parameter, state, clip, node, bone, property, method or file that is not there.",
    .why = "The engine logs a line at most, and the character stands still or plays the wrong clip.",
    .fix = "Mend the name, or restore what it named. In Unity, restore the `.meta` that had the GUID.",
    .details =
        "Each reference is followed to its own target, through prefabs and scenes. These are warnings: a curve or a "
        "track that drives nothing, a method or a node that may lie elsewhere, a name that only some of a script's "
        "controllers or players lack, and a GUID that a package of others may have. "
        "[Games](engines.md) lists what is followed in Unity, Godot, three.js and Bevy.",
    .checks = {on_project<report_broken>()}};

const Rule engine_unchecked{
    .id = "engine.unchecked",
    .severity = Severity::note,
    .release_severity = Severity::warning,
    .summary = "A reference in a game could not be followed, or a skeletal clip could not be posed.",
    .why = "It may be broken, and `engine.reference` cannot tell.",
    .fix = "Use a constant for the name, and reach the player by its path; or accept it with a baseline.",
    .details = "There is one finding for each file and cause.",
    .checks = {on_project<report_unchecked>(), on<report_unposed>()}};

}  // namespace animaudit::checks
