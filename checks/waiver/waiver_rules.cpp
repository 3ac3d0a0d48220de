// Rules on waivers that have expired or match nothing.

#include "checks/idle_lines.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {

const Rule waiver_unused{
    .id = "waiver.unused",
    .severity = Severity::note,
    .summary = "A waiver matches no finding.",
    .why =
        "The waiver is misspelt or no longer needed, and it would silently approve the next finding that matches it.",
    .fix = "Remove the waiver, or correct its rule, path or subject.",
    .details =
        "Only a run over the whole project judges this. A waiver of a rule that compares two versions of an asset is "
        "judged by `diff`, and by `check` when it has goldens or pairs.",
    .checks = {on_project<check_lines<UnusedWaivers>>()}};

const Rule waiver_expired{.id = "waiver.expired",
                          .severity = Severity::warning,
                          .summary = "A waiver is past its date.",
                          .why = "It no longer applies, so what it covered counts again.",
                          .fix = "Mend the finding and remove the waiver, or give it a later date.",
                          .details = "A waiver holds to the end of the day that `expires` names, in UTC.",
                          .checks = {on_project<check_lines<ExpiredWaivers>>()}};

}  // namespace animaudit::checks
