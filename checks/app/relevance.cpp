#include "checks/app/relevance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/bearings.hpp"
#include "checks/app/look_up.hpp"
#include "checks/registry.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/lottie/shortfall.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void add_declared_names(const Setting& setting, std::set<std::string>& names) {
  names.insert({setting.key, setting.text});
  for (const Setting& item : setting.items) add_declared_names(item, names);
}

/// What code and contracts say of one file.
struct Usage {
  std::set<std::string> names;
  std::set<std::string> shown;
  bool knows_artboards = false;
  bool has_loader = false;
  bool merges_paths = false;
};

Usage usage_of(const Apps& apps, const Policy& policy, const std::string& path) {
  Usage usage;
  for (const Setting* setting : policy.settings_for(rive_contract, policy.layers_for(path)).values)
    add_declared_names(*setting, usage.names);
  usage.shown = usage.names;
  bool has_unknown_artboard = false;
  for (const auto& [use, target] : bearings_on(apps, path)) {
    for (const std::string& name : {use->name, use->within.value_or("")})
      for (const std::string_view part : text::split(name, '/')) usage.names.emplace(part);
    usage.merges_paths |= use->kind == project::kinds::merge_paths;
    usage.has_loader |= use->kind == project::kinds::loader;
    if (use->kind == project::kinds::asset) usage.names.insert(use->name);
    if (use->action != project::Use::Action::shows) continue;
    has_unknown_artboard |= !target->scene;
    usage.knows_artboards |= !target->file.name.empty();
    usage.shown.insert(target->scene.value_or(""));
  }
  usage.knows_artboards &= !has_unknown_artboard;
  return usage;
}

bool has_last_name(const Finding& finding, const std::string& name) {
  return !name.empty() && (finding.subject == name || finding.subject.ends_with("/" + name));
}

/// Empty if the app can meet it.
std::string why_irrelevant(const Finding& finding, Usage& usage, const FileSummary* file) {
  const auto is_named = [&](const std::string& name) { return has_last_name(finding, name); };
  if (finding.subject == lottie::merge_paths && usage.merges_paths) return "the app's code turns them on";
  if (finding.rule == "rive.duplicate-name" && std::none_of(usage.names.begin(), usage.names.end(), is_named))
    return "no code or contract is known to use the name";
  if (finding.rule == "rive.asset" && finding.message.find("is referenced") != std::string::npos &&
      (usage.has_loader || usage.names.contains(finding.subject)))
    return "the app's code supplies assets";
  static const std::set<std::string> within_artboards{"rive.reference",   "rive.keyframes",   "rive.duplicate-name",
                                                      "rive.name",        "rive.state-cycle", "rive.unreachable-state",
                                                      "rive.unused-input"};
  if (!usage.knows_artboards || file == nullptr || !file->names || !finding.offset ||
      !within_artboards.contains(finding.rule))
    return {};
  if (const rive::Name* first = file->names->default_artboard();
      first != nullptr && (usage.shown.contains("") || usage.shown.contains("*")))
    usage.shown.insert(first->name);
  const std::string* unseen = file->nesting->unseen_artboard_at(*finding.offset, usage.shown);
  // Of two artboards with one name, the one that cannot be reached is the fault.
  return unseen != nullptr && finding.subject != *unseen ? fmt::format("the app never shows {}", text::quoted(*unseen))
                                                         : "";
}

}  // namespace

void lower_irrelevant(const Apps& apps, const Policy& policy, const std::string& path, std::vector<Finding>& findings) {
  if (std::none_of(findings.begin(), findings.end(), [](const Finding& each) {
        return each.rule.starts_with("rive.") || each.subject == lottie::merge_paths;
      }))
    return;
  Usage usage = usage_of(apps, policy, path);
  const auto file = apps.files.find(path);
  for (Finding& finding : findings) {
    const std::string why = why_irrelevant(finding, usage, file != apps.files.end() ? &file->second : nullptr);
    if (why.empty() || finding.severity == Severity::note ||
        policy.settings_for(*find_rule(finding.rule), policy.layers_for(path)).configured)
      continue;
    finding.severity = Severity::note;
    finding.message += "; " + why;
  }
}

void name_users(const Apps& apps, const std::string& path, std::vector<Finding>& findings) {
  const auto file = apps.files.find(path);
  if (file == apps.files.end() || !file->second.loads()) return;
  const std::vector<Bearing> bearings = bearings_on(apps, path);
  for (Finding& finding : findings) {
    if (!finding.rule.ends_with(".breaking") || finding.severity == Severity::note) continue;
    std::vector<std::string> lines;
    for (const auto& [use, target] : bearings) {
      const std::vector<std::string_view> parts = text::split(use->name, '/');
      const bool is_named = has_last_name(finding, use->within.value_or("")) ||
                            std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
                              return has_last_name(finding, std::string(part));
                            });
      const std::string line = fmt::format("{}:{}", use->path, use->line);
      if (is_named && look_up(file->second, target != nullptr ? *target : project::Target{}, *use) &&
          std::find(lines.begin(), lines.end(), line) == lines.end())
        lines.push_back(line);
    }
    if (!lines.empty()) finding.message += "; it is used at " + text::join(lines, ", ");
  }
}

}  // namespace animaudit::checks
