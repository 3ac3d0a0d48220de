#include "checks/policy.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"

namespace animaudit::checks {

Severity RuleSettings::severity_of(const Finding& finding) const {
  if (configured && finding.severity != Severity::note) {
    const bool graver_than_usual = finding.severity > usual;
    return graver_than_usual && *configured >= usual ? *finding.severity : *configured;
  }
  return finding.severity.value_or(usual);
}

std::string Policy::in_project(const std::string& path) const {
  if (root == ".") return path;
  return path::relative(path::join(working_directory, path), path::join(working_directory, root));
}

std::vector<const Layer*> Policy::layers_for(const std::string& path, const std::string& clip) const {
  const std::string place = place_of(path);
  const std::string_view clip_name = clip.empty() ? path::stem(place) : clip;
  const auto any = [](const std::vector<std::string>& patterns, auto matches) {
    return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches);
  };
  std::vector<const Layer*> applicable;
  for (const Layer& layer : layers)
    if (any(layer.paths, [&](const std::string& pattern) { return pattern::covers(pattern, place); }) &&
        any(layer.clips, [&](const std::string& pattern) { return pattern::name_matches(pattern, clip_name); }))
      applicable.push_back(&layer);
  return applicable;
}

RuleSettings Policy::settings_for(const Rule& rule, const std::vector<const Layer*>& applicable) const {
  RuleSettings result{.usual = rule.severity_in(profile)};
  bool is_named = std::find(select.begin(), select.end(), rule.id) != select.end();
  for (const Layer* layer : applicable) {
    for (const std::string_view selector : {rule.family(), rule.id}) {
      for (const Tuning& tuning : layer->tunings) {
        if (tuning.selector != selector) continue;
        is_named |= selector == rule.id;
        result.enabled = tuning.enabled.value_or(result.enabled);
        if (tuning.severity) result.configured = tuning.severity;
        for (const Setting& option : tuning.options) result.values.push_back(&option);
      }
    }
  }
  const auto names_rule = [&](const std::string& selector) { return rule.answers_to(selector); };
  result.selected = select.empty() || std::any_of(select.begin(), select.end(), names_rule);
  result.enabled &= !rule.is_for_style_transfer || profile == Profile::style_transfer || is_named;
  result.enabled &= std::none_of(ignore.begin(), ignore.end(), names_rule);
  return result;
}

}  // namespace animaudit::checks
