#include "runner/surveys/surveys.hpp"

#include <array>

#include "runner/surveys/checkout_survey.hpp"

namespace animaudit::runner {

std::span<const SurveyKind* const> survey_kinds() {
  // They select in this order, and each sees what the earlier ones brought in.
  static constexpr std::array kinds{
      &cleanup_survey,  &app_survey,     &blend_survey, &character_survey,
      &checkout_survey, &dataset_survey, &game_survey,  &spelling_survey,
  };
  return kinds;
}

std::map<std::string, checks::Outcome> objections_to(const Workspace& workspace, const std::vector<FoundFile>& files,
                                                     const History& history) {
  std::map<std::string, checks::Outcome> by_asset;
  for (const SurveyKind* kind : survey_kinds()) {
    if (kind->judge_changes == nullptr) continue;
    const checks::Outcome outcome = kind->judge_changes(workspace, files, history);
    for (const checks::Finding& finding : outcome.findings)
      for (const auto& [asset, part] : finding.parts) by_asset[asset].findings.push_back(finding);
    for (const FoundFile& found : files) by_asset[found.path].absorb({.passed = outcome.passed});
  }
  return by_asset;
}

}  // namespace animaudit::runner
