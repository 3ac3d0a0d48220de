// Rules on what the clips, controllers, scenes and scripts of a Unity or Godot project refer to.

#include <fmt/core.h>

#include "checks/context.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/engine/references.hpp"

namespace animaudit::checks {
namespace {

using engine::References;

void report_broken(const References& references, Context& context) {
  for (const auto& [reference, text, is_mild] : references.broken)
    context.report({.message = text,
                    .subject = reference.name,
                    .line = reference.line,
                    .severity = is_mild ? std::optional(Severity::warning) : std::nullopt,
                    .path = reference.path});
  if (references.checked == 0 && references.broken.empty()) context.qualify("no reference could be followed");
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

}  // namespace

const Rule engine_reference{
    .id = "engine.reference",
    .summary = "A Unity or Godot project names a parameter, state, clip, node, bone, method or file that is not there.",
    .why = "The engine logs a line at most, and the character stands still or plays the wrong clip.",
    .fix = "Mend the name, or restore what it named. In Unity, restore the `.meta` that had the GUID.",
    .details =
        "Each reference is followed to its own target, through prefabs and scenes. These are warnings: a curve or a "
        "track that drives nothing, a method or a node that may lie elsewhere, a name that only some of a script's "
        "controllers or players lack, and a GUID that a package of others may have. "
        "[Unity and Godot](engines.md) lists what is followed.",
    .checks = {on_project<report_broken>()}};

const Rule engine_unchecked{
    .id = "engine.unchecked",
    .severity = Severity::note,
    .release_severity = Severity::warning,
    .summary = "A reference in a Unity or Godot project could not be followed.",
    .why = "It may be broken, and `engine.reference` cannot tell.",
    .fix = "Use a constant for the name, and reach the player by its path; or accept it with a baseline.",
    .details = "There is one finding for each file and cause.",
    .checks = {on_project<report_unchecked>()}};

}  // namespace animaudit::checks
