#pragma once

// The animals of a gesture project that no bundle was made from.

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

extern const SurveyKind animal_survey;

}  // namespace animaudit::runner
