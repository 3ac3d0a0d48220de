#pragma once

#include <map>
#include <string>

#include "tests/support/project.hpp"

namespace animaudit::test {

/// Sets up and audits an input that fails one rule, or else its near miss, which must pass that rule.
using RuleCase = Audit (*)(const Project& project, bool fails);
using RuleCases = std::map<std::string, RuleCase>;

RuleCases project_cases();
RuleCases motion_cases();
RuleCases rive_cases();
RuleCases lottie_cases();
RuleCases data_cases();
RuleCases gesture_cases();
RuleCases landmark_cases();
RuleCases skin_cases();
RuleCases fbx_cases();
RuleCases game_cases();
RuleCases trace_cases();
RuleCases visual_cases();

}  // namespace animaudit::test
