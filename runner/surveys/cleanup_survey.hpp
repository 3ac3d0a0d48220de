#pragma once

// Each fixed.bvh with the raw.bvh beside it.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind cleanup_survey;

}  // namespace animaudit::runner
