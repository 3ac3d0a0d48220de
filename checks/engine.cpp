#include "checks/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "checks/project.hpp"
#include "checks/registry.hpp"

namespace animaudit::checks {
namespace {

/// A wholly broken asset would otherwise bury the report, and the memory, under one rule's findings.
void cap(std::vector<Finding>& findings) {
  constexpr std::size_t most = 1000;
  if (findings.size() <= most || !findings.front().path.empty()) return;
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return a.severity.value_or(Severity::error) > b.severity.value_or(Severity::error);
  });
  Finding rest{.message = fmt::format("{} more findings of this rule are not listed", findings.size() - most),
               .frames = findings[most].frames,
               .measured = static_cast<double>(findings.size() - most),
               .severity = findings[most].severity};
  if (rest.frames && findings.back().frames)
    rest.frames->last = std::max(rest.frames->last, findings.back().frames->last);
  findings.resize(most);
  findings.push_back(std::move(rest));
}

/// A rule on the project may have a finding for every asset, which is too many to hold twice.
void append(std::vector<Finding>& findings, std::vector<Finding> more) {
  if (findings.empty()) return findings.swap(more);
  std::move(more.begin(), more.end(), std::back_inserter(findings));
}

Finding lost_coverage(const Rule& rule, const RuleSettings& settings, const std::string& path,
                      std::string_view reason) {
  return {.message = fmt::format("the rule could judge the old side, and cannot judge the new: {}", reason),
          .subject = "coverage",
          .severity = settings.severity_of({.severity = Severity::error}),
          .weight = std::numeric_limits<double>::infinity(),
          .path = path,
          .rule = std::string(rule.id)};
}

/// The checks that take each type of view, in the registry's order. Comparing types is too slow to do for every check
/// on every asset.
using NumberedCheck = std::tuple<std::size_t, const Rule*, const Check*>;
const std::unordered_map<std::type_index, std::vector<NumberedCheck>>& checks_by_view() {
  static const auto by_view = [] {
    std::unordered_map<std::type_index, std::vector<NumberedCheck>> all;
    std::size_t number = 0;
    for (const Rule* rule : registry())
      for (const Check& check : rule->checks) all[check.view].emplace_back(number++, rule, &check);
    return all;
  }();
  return by_view;
}

/// Calls `visit(rule, check, view)` for each check of the scope and each view that it takes.
template <class Visit>
void for_each_match(Scope scope, Profile profile, const Views& views, Visit visit) {
  std::vector<std::pair<NumberedCheck, const View*>> matches;
  for (const View& view : views)
    if (const auto taking = checks_by_view().find(view.type); taking != checks_by_view().end())
      for (const NumberedCheck& check : taking->second) matches.emplace_back(check, &view);
  std::sort(matches.begin(), matches.end());
  for (const auto& [numbered, view] : matches)
    if (const auto& [number, rule, check] = numbered;
        check->scope == scope && check->only_in.value_or(profile) == profile)
      visit(*rule, *check, *view);
}

/// What a game plays follows from files that are each held to their own old side.
bool is_left_out(const View& view, std::string_view contract) {
  return view.role == View::Role::only_played && contract == "same";
}

/// Matching patterns is the dear part of a policy, so it is done once for each clip.
class SettingsByClip {
 public:
  SettingsByClip(const Policy& policy, const std::string& path) : policy_(policy), path_(path) {}

  RuleSettings of(const Rule& rule, const View& view) {
    auto [entry, is_new] = layers_.try_emplace(view.clip);
    if (is_new) entry->second = policy_.layers_for(path_, view.clip);
    return policy_.settings_for(rule, entry->second);
  }

 private:
  const Policy& policy_;
  const std::string& path_;
  std::map<std::string, std::vector<const Layer*>> layers_;
};

}  // namespace

void Outcome::absorb(Outcome other) {
  passed.edit().merge(other.passed.edit());
  skipped.edit().merge(other.skipped.edit());
  metrics.insert(metrics.end(), other.metrics.begin(), other.metrics.end());
  append(findings, std::move(other.findings));
  for (const Finding& finding : findings) passed.edit().erase(finding.rule);
}

bool Outcome::has_error() const {
  return std::any_of(findings.begin(), findings.end(), [](const Finding& f) { return f.severity == Severity::error; });
}

bool Outcome::has_judged(std::string_view rule) const {
  return passed->contains(rule) ||
         std::any_of(findings.begin(), findings.end(), [&](const Finding& f) { return f.rule == rule; });
}

void Engine::run(const Rule& rule, const Check& check, const RuleSettings& settings, const std::string& path,
                 const View* before, const View& view, RuleInputs inputs, Outcome& outcome) const {
  if (replayed_ != nullptr && replayed_ != &rule) return;
  inputs.wants_evidence = replayed_ != nullptr;
  for (const View* side : {before, &view}) {
    if (side == nullptr || side->data != nullptr) continue;
    outcome.skipped.edit().emplace(rule.id, side->why_not);
    return;
  }
  inputs.clip = view.clip;
  if (before != nullptr) inputs.old_clip = before->clip;
  inputs.values_of = [&](const Rule& other) {
    return policy_.settings_for(other, policy_.layers_for(path, view.clip)).values;
  };
  Context context(path, policy_.profile, settings.values, references_, inputs);
  check.run(before != nullptr ? before->data : nullptr, view.data, context);
  cap(context.findings());
  for (Metric& metric : context.metrics())
    outcome.metrics.emplace_back(std::move(metric)).name.insert(0, view.clip.empty() ? "" : view.clip + "/");

  if (const auto& reason = context.skipped() ? context.skipped() : context.qualified())
    outcome.skipped.edit().emplace(rule.id, *reason);
  const auto is_of_rule = [&](const Finding& finding) { return finding.rule == rule.id; };
  if (!context.findings().empty()) {
    outcome.passed.edit().erase(rule.id);
  } else if (!context.skipped() && std::none_of(outcome.findings.begin(), outcome.findings.end(), is_of_rule)) {
    outcome.passed.edit().insert(rule.id);
  }
  for (Finding& finding : context.findings()) {
    // A project rule names the file of each finding, and that file's overrides apply.
    const RuleSettings local =
        finding.path.empty() ? settings : policy_.settings_for(rule, policy_.layers_for(finding.path));
    finding.rule.clear();
    if (!local.enabled) continue;
    finding.severity = local.severity_of(finding);
    finding.rule = rule.id;
    finding.clip = view.clip;
    if (finding.path.empty()) finding.path = path;
  }
  std::erase_if(context.findings(), [](const Finding& finding) { return finding.rule.empty(); });
  append(outcome.findings, std::move(context.findings()));
}

Outcome Engine::audit(const std::string& path, const Views& views) const {
  Outcome outcome;
  SettingsByClip rule_settings(policy_, path);
  std::vector<Finding> lost_contracts;
  std::map<std::type_index, std::any> of_asset;
  for_each_match(Scope::asset, policy_.profile, views, [&](const Rule& rule, const Check& check, const View& view) {
    const RuleSettings settings = rule_settings.of(rule, view);
    if (!settings.enabled || !settings.selected) return;
    const auto is_declared = [&](const Option* option) {
      return option->is_contract && find_setting(settings.values, *option) != nullptr;
    };
    const bool has_contract = std::any_of(rule.options.begin(), rule.options.end(), is_declared);
    if (view.role == View::Role::only_held && !has_contract) return;
    if (view.data == nullptr && has_contract)
      lost_contracts.push_back({.message = "the declared contract cannot be checked: " + view.why_not,
                                .severity = settings.severity_of({}),
                                .path = path,
                                .rule = std::string(rule.id)});
    run(rule, check, settings, path, nullptr, view, {.views = &views, .of_asset = &of_asset}, outcome);
  });
  if (!policy_.select.empty()) {
    Outcome damage = explain_damage(path, views);
    std::erase_if(damage.findings,
                  [&](const Finding& finding) { return policy_.settings_for(*find_rule(finding.rule), {}).selected; });
    outcome.absorb(std::move(damage));
  }
  if (!outcome.has_error()) outcome.absorb({.findings = std::move(lost_contracts)});
  return outcome;
}

Outcome Engine::explain_damage(const std::string& path, const Views& views) const {
  Outcome outcome;
  if (!is_damaged(views)) return outcome;
  SettingsByClip rule_settings(policy_, path);
  for_each_match(Scope::asset, policy_.profile, views, [&](const Rule& rule, const Check& check, const View& view) {
    const RuleSettings settings = rule_settings.of(rule, view);
    if (rule.explains_damage && settings.enabled) run(rule, check, settings, path, nullptr, view, {&views}, outcome);
  });
  return {.findings = std::move(outcome.findings)};
}

Outcome Engine::run_pair(std::string_view contract, const std::string& path, const Views& before,
                         const Views& after) const {
  Outcome outcome;
  SettingsByClip rule_settings(policy_, path);
  std::map<std::string, SharedWork> shared;
  std::map<std::type_index, std::any> of_asset;
  for_each_match(Scope::pair, policy_.profile, after, [&](const Rule& rule, const Check& check, const View& view) {
    const RuleSettings settings = rule_settings.of(rule, view);
    if (check.contract != contract || is_left_out(view, contract)) return;
    if (!settings.enabled || !settings.selected) {
      outcome.is_partial = true;
      return;
    }
    // Two files of one clip each are a pair whatever they call it, unless the names are what is compared.
    const auto is_of_type = [&](const View& other) { return other.type == view.type; };
    const bool is_lone = contract != "same" && std::count_if(before.begin(), before.end(), is_of_type) == 1 &&
                         std::count_if(after.begin(), after.end(), is_of_type) == 1;
    const auto earlier = std::find_if(before.begin(), before.end(), [&](const View& other) {
      return is_of_type(other) && (is_lone || other.clip == view.clip);
    });
    if (earlier != before.end())
      run(rule, check, settings, path, &*earlier, view,
          {.views = &after, .old_views = &before, .shared = &shared[view.clip], .of_asset = &of_asset}, outcome);
  });
  return outcome;
}

Outcome Engine::compare(std::string_view contract, const std::string& path, const Views& before,
                        const Views& after) const {
  Outcome outcome = run_pair(contract, path, before, after);
  if (outcome.has_error() || is_damaged(after)) return outcome;
  report_lost_views(contract, path, before, after, outcome);
  // Under that contract, whatever keeps a rule from comparing is a change, and has been judged as one.
  if (contract != "same") report_lost_rules(contract, path, before, outcome);
  return outcome;
}

/// A rule that skips the pair, and would judge the old side against itself, was lost with the new side.
void Engine::report_lost_rules(std::string_view contract, const std::string& path, const Views& before,
                               Outcome& outcome) const {
  std::map<std::string_view, std::string> skipped = *outcome.skipped;
  std::erase_if(skipped, [&](const auto& skip) { return outcome.has_judged(skip.first); });
  if (skipped.empty()) return;
  const Outcome of_old_side = run_pair(contract, path, before, before);
  for (const auto& [rule, reason] : skipped)
    if (of_old_side.has_judged(rule))
      outcome.findings.push_back(lost_coverage(
          *find_rule(rule), policy_.settings_for(*find_rule(rule), policy_.layers_for(path)), path, reason));
}

/// A rule runs on the views that the new side has, so one that is gone altogether would otherwise go unmentioned.
void Engine::report_lost_views(std::string_view contract, const std::string& path, const Views& before,
                               const Views& after, Outcome& outcome) const {
  SettingsByClip rule_settings(policy_, path);
  std::set<std::type_index> kept;
  for (const View& view : after) kept.insert(view.type);
  bool is_told = false;
  for_each_match(Scope::pair, policy_.profile, before, [&](const Rule& rule, const Check& check, const View& view) {
    if (is_told || check.contract != contract || view.data == nullptr || view.is_on_request ||
        kept.contains(view.type) || is_left_out(view, contract))
      return;
    const RuleSettings settings = rule_settings.of(rule, view);
    if (!settings.enabled || !settings.selected) return;
    is_told = true;
    outcome.absorb({.findings = {lost_coverage(rule, settings, path, "the asset no longer holds what it compares")}});
  });
}

std::vector<Finding> Engine::replay(const Rule& rule, const std::string& path, const Views& before,
                                    const Views& after) const {
  Engine engine = *this;
  engine.replayed_ = &rule;
  Outcome outcome = engine.audit(path, after);
  std::set<std::string_view> contracts;
  for (const Check& check : rule.checks)
    if (check.scope == Scope::pair && contracts.insert(check.contract).second)
      outcome.absorb(engine.compare(check.contract, path, before, after));
  return std::move(outcome.findings);
}

Outcome Engine::skip_comparison(std::string_view contract, const std::string& path, const Views& views,
                                const std::string& reason) const {
  Views absent;
  for (const View& view : views)
    absent.push_back({.type = view.type, .why_not = reason, .clip = view.clip, .role = view.role});
  return compare(contract, path, absent, views);
}

Outcome Engine::fail_comparison(const std::string& path, const std::string& reason) const {
  const GoldenState state{reason};
  return audit(path, {View::of(state)});
}

Outcome Engine::audit_project(const Views& summaries) const {
  Outcome outcome;
  std::vector<const Layer*> everywhere;
  for (const Layer& layer : policy_.layers)
    if (layer.paths.empty() && layer.clips.empty()) everywhere.push_back(&layer);
  for_each_match(Scope::project, policy_.profile, summaries,
                 [&](const Rule& rule, const Check& check, const View& view) {
                   const RuleSettings settings = policy_.settings_for(rule, everywhere);
                   // A rule that is off in general may be on for some paths, so only its findings are filtered.
                   if (settings.selected) run(rule, check, settings, ".", nullptr, view, {&summaries}, outcome);
                   if (!settings.enabled) {
                     outcome.passed.edit().erase(rule.id);
                     outcome.skipped.edit().erase(rule.id);
                   }
                 });
  return outcome;
}

}  // namespace animaudit::checks
