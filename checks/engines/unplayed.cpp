#include "checks/engines/unplayed.hpp"

#include "checks/registry.hpp"

namespace animaudit::checks {

void lower_unplayed(const engine::References& references, const Policy& policy, const std::string& path,
                    std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    const bool is_on_a_clip = finding.rule.starts_with("motion.") || finding.rule.starts_with("clip.") ||
                              (finding.rule.starts_with("skin.") && finding.frames);
    if (finding.severity != Severity::warning || !is_on_a_clip ||
        (!references.unplayed.contains({path, ""}) && !references.unplayed.contains({path, finding.clip})))
      continue;
    const RuleSettings settings = policy.settings_for(*find_rule(finding.rule), policy.layers_for(path, finding.clip));
    if (settings.configured || !settings.values.empty()) continue;
    finding.severity = Severity::note;
    finding.message += "; nothing in the game plays the clip";
  }
}

}  // namespace animaudit::checks
