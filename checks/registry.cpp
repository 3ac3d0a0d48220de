#include "checks/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "checks/rules.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {

namespace {

constexpr std::array all_rules{
#define RULE(name) &(name),
#include "checks/rules.def"
#undef RULE
};

void add_once(std::vector<std::string>& names, std::string_view name) {
  if (std::find(names.begin(), names.end(), name) == names.end()) names.emplace_back(name);
}

}  // namespace

std::span<const Rule* const> registry() { return all_rules; }

const Rule* find_rule(std::string_view id) {
  static const auto by_id = [] {
    std::unordered_map<std::string_view, const Rule*> rules;
    for (const Rule* rule : all_rules) rules.emplace(rule->id, rule);
    return rules;
  }();
  const auto found = by_id.find(id);
  return found == by_id.end() ? nullptr : found->second;
}

std::vector<std::string> selectors() {
  std::vector<std::string> names;
  for (const Rule* rule : all_rules) add_once(names, rule->id);
  for (const Rule* rule : all_rules) add_once(names, rule->family());
  return names;
}

void require_selector(std::string_view selector) {
  if (std::any_of(all_rules.begin(), all_rules.end(), [&](const Rule* rule) { return rule->answers_to(selector); }))
    return;
  // A family is part of every id in it, so it would always look like the nearest name.
  std::vector<std::string> candidates = selectors();
  if (selector.find('.') != std::string_view::npos) candidates.resize(all_rules.size());
  const std::string help = text::suggestion(selector, candidates);
  throw UserError(
      fmt::format("unknown rule {}{}", text::quoted(selector), help.empty() ? "; `animaudit rules` lists them" : help));
}

std::vector<std::string> contracts() {
  std::vector<std::string> names{"same"};
  for (const Rule* rule : all_rules)
    for (const Check& check : rule->checks)
      if (!check.contract.empty()) add_once(names, check.contract);
  return names;
}

}  // namespace animaudit::checks
