#pragma once

// The registry of surveys.

#include <span>

#include "runner/workspace/survey.hpp"

namespace animaudit::runner {

/// The characters of a gesture project that no bundle was made from.
extern const SurveyKind character_survey;
/// Each app's code beside the names of its Rive files, and the sources beside the packages.
extern const SurveyKind app_survey;
/// The clips of each blend group, which may lie in many files.
extern const SurveyKind blend_survey;
/// Each fixed.bvh with the raw.bvh beside it.
extern const SurveyKind cleanup_survey;
/// Gathers the clips of a run, for the rules on a dataset.
extern const SurveyKind dataset_survey;
/// The games of a run, each followed as a whole.
extern const SurveyKind game_survey;
/// The names of each character's bones.
extern const SurveyKind spelling_survey;

std::span<const SurveyKind* const> survey_kinds();

/// What every kind of survey says against the changes of some assets, by asset.
std::map<std::string, checks::Outcome> objections_to(const Workspace& workspace, const std::vector<FoundFile>& files,
                                                     const History& history);

}  // namespace animaudit::runner
