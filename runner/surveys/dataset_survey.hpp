#pragma once

// Gathers the clips of a run, for the rules on a dataset.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind dataset_survey;

}  // namespace animaudit::runner
