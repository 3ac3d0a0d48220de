#pragma once

// The clips of each blend group, which may lie in many files.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind blend_survey;

}  // namespace animaudit::runner
