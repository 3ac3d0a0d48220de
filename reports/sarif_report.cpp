// The report as SARIF, for code scanning.

#include <fmt/core.h>

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "reports/ci_places.hpp"
#include "reports/json_report.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {
namespace {

/// GitHub keeps no more than this of a run. At this length they also stay far under its 10 MB once compressed.
constexpr std::size_t most_results = 5'000;
constexpr std::size_t longest_text = 1'024;

Json sarif_rule(const checks::Rule& rule, checks::Profile profile) {
  return {{"id", rule.id},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", rule.why}}},
          {"help", {{"text", fmt::format("{} `animaudit explain {}` has the details.", rule.fix, rule.id)}}},
          {"defaultConfiguration", {{"level", name_of(rule.severity_in(profile))}}},
          {"properties", {{"tags", Json::array({rule.family()})}}}};
}

Json sarif_result(const checks::Finding& finding, const Report& report) {
  const std::size_t line = std::max<std::size_t>(finding.line, 1);
  Json region{{"startLine", line}, {"startColumn", 1}, {"endLine", line}, {"endColumn", 1}};
  if (finding.offset) region["byteOffset"] = *finding.offset;
  Json location{{"physicalLocation",
                 {{"artifactLocation", {{"uri", io::percent_encoded_path(repository_path(finding, report))}}},
                  {"region", region}}}};
  if (!finding.subject.empty()) location["logicalLocations"].push_back({{"name", finding.subject}});
  Json figures = finding_to_json(finding);
  for (const char* said : {"rule", "severity", "path", "line", "offset", "message", "subject", "fingerprint"})
    figures.erase(said);
  return {{"ruleId", finding.rule},
          {"level", name_of(*finding.severity)},
          {"message", {{"text", whole_message(finding, longest_text)}}},
          {"locations", Json::array({location})},
          {"partialFingerprints", {{"primaryLocationLineHash", finding.fingerprint}}},
          {"properties", figures}};
}

Json sarif_fix(const checks::Suggestion& suggestion, const checks::Finding& finding, const Report& report) {
  const Json replacement{
      {"deletedRegion",
       {{"startLine", finding.line}, {"startColumn", suggestion.first_column}, {"endColumn", suggestion.end_column}}},
      {"insertedContent", {{"text", suggestion.text}}}};
  const Json change{{"artifactLocation", {{"uri", io::percent_encoded_path(repository_path(finding, report))}}},
                    {"replacements", Json::array({replacement})}};
  return {{"description", {{"text", "Write " + text::quoted(suggestion.text)}}},
          {"artifactChanges", Json::array({change})}};
}

}  // namespace

std::string write_sarif(const Report& report, const Style& style) {
  const std::vector<Ranked> ranked = report.gravest_first();
  Json rules = Json::array();
  for (const checks::Rule* rule : checks::registry()) rules.push_back(sarif_rule(*rule, report.profile));
  Json invocation{{"executionSuccessful", true}};
  if (ranked.size() > most_results)
    invocation["toolExecutionNotifications"].push_back(
        {{"level", "warning"}, {"message", {{"text", left_out_notice(ranked.size() - most_results)}}}});

  Json run{{"tool", {{"driver", {{"name", "animaudit"}, {"version", tool_version()}, {"rules", rules}}}}},
           {"invocations", Json::array({invocation})},
           {"properties", {{"summary", head_to_json(report)["summary"]}}}};
  // Without a category of its own, each shard's upload would replace the one before.
  if (report.shard) run["automationDetails"] = {{"id", fmt::format("animaudit/shard-{}/", report.shard->index)}};
  Json& results = run["results"] = Json::array();
  for (std::size_t i = 0; i < std::min(ranked.size(), most_results); ++i) {
    const checks::Finding& finding = *ranked[i].finding;
    results.push_back(sarif_result(finding, report));
    if (const auto suggestion = style.suggestion_for ? style.suggestion_for(finding) : std::nullopt)
      results.back()["fixes"].push_back(sarif_fix(*suggestion, finding, report));
  }
  return io::to_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                      {"version", "2.1.0"},
                      {"runs", Json::array({std::move(run)})}});
}

}  // namespace animaudit::reports
