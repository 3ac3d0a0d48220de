#pragma once

// The registry of surveys.

#include <span>

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

std::span<const SurveyKind* const> survey_kinds();

}  // namespace animaudit::runner
