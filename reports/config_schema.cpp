#include "reports/config_schema.hpp"

#include <fmt/core.h>

#include <cmath>

#include "checks/registry.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::reports {
namespace {

/// The keys that are no rule's. What the registries know is filled in under `definitions`.
constexpr std::string_view schema_frame = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "animaudit.toml",
  "type": "object",
  "additionalProperties": false,
  "properties": {
    "version": {"const": 1},
    "paths": {"description": "What a bare `check` audits.", "allOf": [{"$ref": "#/definitions/texts"}]},
    "exclude": {"description": "Patterns of files to leave out.", "allOf": [{"$ref": "#/definitions/texts"}]},
    "profile": {"$ref": "#/definitions/profile"},
    "fail_on": {"description": "The least severity that fails the gate.", "enum": ["error", "warning"]},
    "select": {"description": "Run only these rules or families.", "type": "array", "items": {"$ref": "#/definitions/selector"}},
    "ignore": {"description": "Do not run these.", "type": "array", "items": {"$ref": "#/definitions/selector"}},
    "baseline": {"description": "The file of accepted findings.", "type": "string"},
    "cache": {"description": "A folder to keep results in.", "type": "string"},
    "cache_size": {"description": "In MiB.", "type": "number", "minimum": 1},
    "golden": {
      "description": "Turns goldens on.", "type": "object", "additionalProperties": false,
      "properties": {"dir": {"type": "string"}, "enabled": {"type": "boolean"}}
    },
    "rules": {"$ref": "#/definitions/rules"},
    "override": {"description": "Rule settings for some files or clips.", "type": "array", "items": {
      "type": "object", "additionalProperties": false, "required": ["rules"],
      "anyOf": [{"required": ["paths"]}, {"required": ["clips"]}],
      "properties": {
        "paths": {"$ref": "#/definitions/texts"}, "clips": {"$ref": "#/definitions/texts"},
        "rules": {"$ref": "#/definitions/rules"}
      }
    }},
    "pair": {"description": "Files that `check` compares with each other.", "type": "array", "items": {
      "type": "object", "additionalProperties": false, "required": ["old", "new"],
      "properties": {"contract": {"$ref": "#/definitions/contract"}, "old": {"type": "string"}, "new": {"type": "string"}}
    }},
    "waiver": {"description": "Findings that are approved.", "type": "array", "items": {
      "type": "object", "additionalProperties": false, "required": ["rule", "path", "reason"],
      "properties": {
        "rule": {"$ref": "#/definitions/selector"}, "path": {"type": "string"}, "clip": {"type": "string"},
        "subject": {"type": "string"}, "reason": {"type": "string"},
        "expires": {"description": "A date, such as 2027-01-31."}
      }
    }},
    "gesture": {
      "description": "Where a gesture pipeline keeps its files.", "type": "object", "additionalProperties": false,
      "properties": {"files": {"type": "object"}, "inputs": {"type": "object"}, "layout": {"type": "object"}}
    },
    "visual": {
      "description": "How animations are drawn.", "type": "object", "additionalProperties": false,
      "properties": {
        "browser": {"type": "string"},
        "timeout": {"description": "In seconds.", "type": "number", "exclusiveMinimum": 0},
        "characters": {"$ref": "#/definitions/texts"}
      }
    }
  },
  "definitions": {
    "texts": {"type": ["array", "string"], "items": {"type": "string"}},
    "severity": {"enum": ["error", "warning", "note", "off"]}
  }
})json";

Json reference_to(std::string_view definition) { return {{"$ref", fmt::format("#/definitions/{}", definition)}}; }

Json option_schema(const checks::Option& option) {
  using checks::OptionType;
  Json schema{
      {"description", option.unit.empty() ? std::string(option.doc) : fmt::format("{} ({})", option.doc, option.unit)}};
  switch (option.type) {
    case OptionType::number:
      schema["type"] = "number";
      if (std::isfinite(option.min)) schema["minimum"] = option.min;
      if (std::isfinite(option.max)) schema["maximum"] = option.max;
      if (option.fallback) schema["default"] = *option.fallback;
      break;
    case OptionType::flag:
      schema["type"] = "boolean";
      schema["default"] = option.fallback.value_or(0) != 0;
      break;
    case OptionType::text:
    case OptionType::path:
      schema["type"] = "string";
      if (!option.choices.empty() && option.validate == nullptr) schema["enum"] = text::split(option.choices, '|');
      break;
    case OptionType::texts: schema["allOf"] = Json::array({reference_to("texts")}); break;
    case OptionType::table: schema["type"] = "object"; break;
  }
  return schema;
}

/// A rule or a family is set to a severity, or to a table. A family's table takes its rules and all of their options.
Json tuning_schema(const std::string& selector) {
  Json keys{{"severity", reference_to("severity")}};
  for (const checks::Rule* rule : checks::registry()) {
    if (!rule->answers_to(selector)) continue;
    for (const checks::Option* option : rule->options)
      if (!keys.contains(option->key)) keys[option->key] = option_schema(*option);
  }
  for (const checks::Rule* rule : checks::registry())
    if (rule->family() == selector) keys[rule->id.substr(selector.size() + 1)] = reference_to(rule->id);
  const checks::Rule* rule = checks::find_rule(selector);
  return {{"description", rule != nullptr ? rule->summary : "Every rule of this family."},
          {"if", {{"type", "object"}}},
          {"then", {{"additionalProperties", false}, {"properties", std::move(keys)}}},
          {"else", reference_to("severity")}};
}

}  // namespace

std::string config_schema() {
  Json schema = Json::parse(schema_frame);
  Json& definitions = schema["definitions"];
  definitions["profile"] = {{"enum", checks::profile_names}};
  definitions["contract"] = {{"enum", checks::contracts()}};
  definitions["selector"] = {{"enum", checks::selectors()}};
  Json rules;
  for (const std::string& selector : checks::selectors()) {
    rules[selector] = reference_to(selector);
    definitions[selector] = tuning_schema(selector);
  }
  definitions["rules"] = {{"type", "object"}, {"additionalProperties", false}, {"properties", std::move(rules)}};
  return io::to_text(schema);
}

}  // namespace animaudit::reports
