// Rules on patterns and pairs in the configuration that match nothing.

#include <fmt/core.h>

#include "checks/project.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void check_patterns(const ConfiguredPatterns& configured, Context& context) {
  for (const auto& pattern : configured.patterns) {
    if (pattern.matched) continue;
    context.report(
        {.message = fmt::format("the pattern {} in `{}` matches nothing", text::quoted(pattern.text), pattern.key),
         .subject = pattern.text,
         .line = pattern.line,
         .severity = pattern.key == "exclude" ? std::optional(Severity::note) : std::nullopt,
         .path = configured.config_path});
  }
}

void check_pairs(const Unpaired& unpaired, Context& context) {
  for (const auto& file : unpaired.files)
    context.report({.message = fmt::format("the `{}` contract cannot be checked: {}", file.contract, file.reason),
                    .subject = file.contract,
                    .path = file.path});
}

}  // namespace

const Rule config_pattern{
    .id = "config.pattern",
    .summary = "A pattern in the configuration matches nothing.",
    .why = "After a folder is renamed, the contracts that were declared for it would silently stop being checked.",
    .fix = "Correct the pattern or remove it. Patterns are relative to the folder of animaudit.toml.",
    .details =
        "Patterns are matched against the whole project, even when only part of it is audited. An `exclude` pattern "
        "that matches nothing hides no fault, so it is only a note, and is reported only on a run over the whole "
        "project.",
    .checks = {on_project<check_patterns>()}};

const Rule config_pair{
    .id = "config.pair",
    .summary = "A file that a `[[pair]]` matches cannot be compared with its partner.",
    .why = "An export that was never made would otherwise pass its contract.",
    .fix = "Add or repair the partner, or narrow the pair's patterns.",
    .example = "[[pair]]\ncontract = \"round-trip\"\nold = \"source/**/*.bvh\"\nnew = \"export/**/*.bvh\"\n",
    .checks = {on_project<check_pairs>()}};

}  // namespace animaudit::checks
