#include "checks/file/absent_rule.hpp"

#include <fmt/format.h>

#include "checks/rules.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::checks {
namespace {

using Cause = AbsentFiles::Cause;

std::string_view why_absent(Cause cause) {
  switch (cause) {
    case Cause::link: return "it is a link that leads nowhere";
    case Cause::submodule: return "it is a submodule that is not checked out; run `git submodule update --init`";
    case Cause::sparse: return "it lies outside the sparse checkout";
    case Cause::golden: return "its golden lies outside the sparse checkout";
    default: return "it is a Git LFS pointer, so nothing tells whether it holds animation; run `git lfs pull`";
  }
}

void check_absent(const AbsentFiles& absent, Context& context) {
  for (const AbsentFiles::File& file : absent.files) {
    const bool may_be_folder =
        file.cause == Cause::submodule || (file.cause == Cause::link && path::extension(file.path).empty());
    // A submodule or a sparse checkout is left out on purpose, until a change is made there.
    const bool is_loss = (may_be_folder || file.is_animation) &&
                         (file.has_changed || file.cause == Cause::link || file.cause == Cause::golden);
    context.report(
        {.message = fmt::format("{} not {}: {}", file.has_changed ? "changed, and was" : "was",
                                file.cause == Cause::golden ? "compared" : "checked", why_absent(file.cause)),
         .severity = is_loss ? std::nullopt : std::optional(Severity::note),
         .leaves_unchecked = may_be_folder || file.is_animation,
         .path = file.path});
  }
}

}  // namespace

const Rule file_absent{
    .id = "file.absent",
    .severity = Severity::warning,
    .summary = "A part of the project is not on the disk, so it was not searched or checked.",
    .why =
        "A network share that is not mounted, or a submodule that is not checked out, looks like a folder with no "
        "fault in it.",
    .fix = "Mount it or check it out. If it holds no animation, add it to `exclude`.",
    .details =
        "These are warnings: a broken link that may stand for a folder, and an asset whose golden is not checked out. "
        "Under `--since` or `--changed`, so is a submodule or an asset that changed and is not checked out. Anything "
        "else that is absent is a note, and so is a Git LFS pointer in place of a JSON or CSV file.",
    .checks = {on_project<check_absent>()}};

}  // namespace animaudit::checks
