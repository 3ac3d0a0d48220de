#pragma once

// Each app's code beside the names of its Rive files, and the sources beside the packages.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind app_survey;

}  // namespace animaudit::runner
