// The rule on lines of a baseline that match nothing.

#include "checks/idle_lines.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {

const Rule baseline_stale{.id = "baseline.stale",
                          .severity = Severity::note,
                          .summary = "A finding in the baseline no longer occurs.",
                          .why = "While its line stays in the baseline, the same fault can come back unnoticed.",
                          .fix = "Run `animaudit check --prune-baseline`, and commit the file.",
                          .details =
                              "Only a run over the whole project judges this. If a rule was skipped on an asset, the "
                              "baseline's lines for that rule and asset are kept.",
                          .checks = {on_project<check_lines<StaleBaseline>>()}};

}  // namespace animaudit::checks
