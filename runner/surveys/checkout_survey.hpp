#pragma once

// Gathers what belongs to the project and is not on the disk.

#include "checks/file/absent_rule.hpp"
#include "runner/git/changes.hpp"
#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind checkout_survey;

/// The changed files under `roots` that a sparse checkout leaves out.
checks::AbsentFiles outside_checkout(const Workspace& workspace, const std::vector<std::string>& roots,
                                     const git::Changes& changes);

/// Leaves those paths that are really gone, and not only outside a sparse checkout or in an empty submodule.
void drop_those_not_checked_out(const Workspace& workspace, std::vector<std::string>& paths);

}  // namespace animaudit::runner
