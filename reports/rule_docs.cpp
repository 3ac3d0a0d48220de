#include "reports/rule_docs.hpp"

#include <fmt/core.h>

#include <array>

#include "checks/registry.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"

namespace animaudit::reports {
namespace {

using checks::Option;
using checks::OptionType;
using checks::Rule;

std::string_view type_name(const Option& option) {
  constexpr std::array<std::string_view, 6> names{"number", "flag", "text", "list", "path", "table"};
  return names[static_cast<std::size_t>(option.type)];
}

std::string default_of(const Option& option) {
  if (option.type == OptionType::flag) return option.fallback.value_or(0) != 0 ? "true" : "false";
  if (option.fallback) return std::string(text::trim(fmt::format("{} {}", *option.fallback, option.unit)));
  std::string kind = option.choices.empty() ? std::string(option.unit.empty() ? type_name(option) : option.unit) : "";
  if (!option.choices.empty())
    for (const std::string_view choice : text::split(option.choices, '|'))
      kind += fmt::format("{}\"{}\"", kind.empty() ? "" : ", ", choice);
  return fmt::format("unset ({})", kind);
}

std::string severity_of(const Rule& rule) {
  std::string out(name_of(rule.severity));
  for (std::size_t i = 0; i < checks::profile_names.size(); ++i)
    if (const auto there = rule.severity_in(static_cast<checks::Profile>(i)); there != rule.severity)
      out += fmt::format("; {} in the {} profile", name_of(there), checks::profile_names[i]);
  return out;
}

std::string anchor_of(const Rule& rule) {
  std::string anchor(rule.id);
  std::erase(anchor, '.');
  return anchor;
}

}  // namespace

std::string rule_table() {
  std::string out;
  for (const Rule* rule : checks::registry())
    out += fmt::format("{:<27}{:<9}{}\n", rule->id, name_of(rule->severity), rule->summary);
  return out;
}

std::string rule_json() {
  Json rules = Json::array();
  for (const Rule* rule : checks::registry()) {
    Json options = Json::array();
    for (const Option* option : rule->options) {
      Json entry{{"key", option->key}, {"type", type_name(*option)}, {"doc", option->doc}};
      if (option->fallback)
        entry["default"] = option->type == OptionType::flag ? Json(*option->fallback != 0) : Json(*option->fallback);
      if (!option->unit.empty()) entry["unit"] = option->unit;
      options.push_back(std::move(entry));
    }
    rules.push_back({{"id", rule->id},
                     {"severity", name_of(rule->severity)},
                     {"release_severity", name_of(rule->release_severity.value_or(rule->severity))},
                     {"style_transfer_severity", name_of(rule->severity_in(checks::Profile::style_transfer))},
                     {"summary", rule->summary},
                     {"why", rule->why},
                     {"fix", rule->fix},
                     {"details", rule->details},
                     {"options", std::move(options)}});
  }
  return io::to_text({{"version", 1}, {"rules", std::move(rules)}});
}

std::string rule_markdown() {
  std::string out =
      "# Rules\n\n<!-- Made from the rules' declarations by `./dev generate`. -->\n\n"
      "S and the other terms are defined in [Terms](commands.md). "
      "[Configuration](configuration.md) says how to set severities and options.\n\n"
      "| rule | severity | finds |\n|---|---|---|\n";
  for (const Rule* rule : checks::registry())
    out +=
        fmt::format("| [`{}`](#{}) | {} | {} |\n", rule->id, anchor_of(*rule), name_of(rule->severity), rule->summary);
  for (const Rule* rule : checks::registry()) {
    out += fmt::format("\n## {}\n\n{} Severity: {}.\n\n**Why.** {}\n\n**Fix.** {}\n", rule->id, rule->summary,
                       severity_of(*rule), rule->why, rule->fix);
    if (!rule->details.empty()) out += fmt::format("\n**Details.** {}\n", rule->details);
    if (!rule->options.empty()) out += "\n| option | default | meaning |\n|---|---|---|\n";
    for (const Option* option : rule->options)
      out += fmt::format("| `{}` | {} | {} |\n", option->key, default_of(*option), option->doc);
    if (!rule->example.empty()) out += fmt::format("\n```toml\n{}```\n", rule->example);
  }
  return out;
}

std::string explain(const Rule& rule) {
  constexpr std::size_t indent = 10;
  std::string out = fmt::format("{} ({})\n{}\n", rule.id, severity_of(rule), rule.summary);
  for (const auto& [title, prose] :
       {std::pair("Why", rule.why), std::pair("Fix", rule.fix), std::pair("Details", rule.details)})
    if (!prose.empty()) out += fmt::format("\n{:<{}}{}\n", title, indent, wrap(prose, indent));
  if (!rule.options.empty()) out += fmt::format("\nOptions, under [rules.\"{}\"] in animaudit.toml\n", rule.id);
  for (const Option* option : rule.options)
    out += fmt::format("  {} = {}\n      {}\n", option->key, default_of(*option), wrap(option->doc, 6));
  if (!rule.example.empty()) out += "\nExample\n";
  for (const std::string_view line : text::split(text::trim(rule.example), '\n'))
    if (!rule.example.empty()) out += fmt::format("  {}\n", line);
  return out;
}

}  // namespace animaudit::reports
