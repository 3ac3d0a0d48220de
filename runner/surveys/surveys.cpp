#include "runner/surveys/surveys.hpp"

#include <array>

#include "runner/surveys/checkout_survey.hpp"

namespace animaudit::runner {

std::span<const SurveyKind* const> survey_kinds() {
  // They select in this order, and each sees what the earlier ones brought in.
  static constexpr std::array kinds{
      &cleanup_survey, &app_survey, &blend_survey, &animal_survey, &checkout_survey, &dataset_survey,
  };
  return kinds;
}

}  // namespace animaudit::runner
