#pragma once

// Gathers what belongs to the project and is not on the disk.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind checkout_survey;

/// Leaves those paths that are really gone, and not only outside a sparse checkout or in an empty submodule.
void drop_those_not_checked_out(const Workspace& workspace, std::vector<std::string>& paths);

}  // namespace animaudit::runner
