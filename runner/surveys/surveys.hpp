#pragma once

// The registry of surveys.

#include <span>

#include "runner/audit/survey.hpp"

namespace animaudit::runner {

std::span<const SurveyKind* const> survey_kinds();

}  // namespace animaudit::runner
