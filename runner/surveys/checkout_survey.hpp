#pragma once

// Gathers what belongs to the project and is not on the disk.

#include "runner/audit/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind checkout_survey;

}  // namespace animaudit::runner
