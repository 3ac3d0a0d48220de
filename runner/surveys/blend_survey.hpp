#pragma once

// The clips of each blend group, which may lie in many files.

#include "runner/audit/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind blend_survey;

}  // namespace animaudit::runner
