#include "reports/json_report.hpp"

#include "oracles/asset/metric_json.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {
namespace {

void add_measurement(const checks::Finding& finding, Json& json) {
  if (!finding.clip.empty()) json["clip"] = finding.clip;
  if (!finding.subject.empty()) json["subject"] = finding.subject;
  if (finding.frames) json["frames"] = Json::array({finding.frames->first, finding.frames->last});
  if (finding.worst_frame) json["worst_frame"] = *finding.worst_frame;
  if (finding.measured) json["measured"] = io::significant(*finding.measured);
  if (finding.limit) json["limit"] = io::significant(*finding.limit);
  if (!finding.unit.empty()) json["unit"] = finding.unit;
}

void add_outcome(const checks::Outcome& outcome, Json& json) {
  json["passed"] = outcome.passed;
  Json& skipped = json["skipped"] = Json::array();
  for (const auto& [rule, reason] : outcome.skipped) skipped.push_back({{"rule", rule}, {"reason", reason}});
}

Json to_json(const Entry& entry) {
  Json json{{"path", entry.path}, {"kind", entry.kind}};
  if (!entry.old_path.empty()) json["old_path"] = entry.old_path;
  if (entry.change) json["change"] = name_of(*entry.change);
  if (const checks::Finding* worst = entry.worst_change(); entry.change && worst != nullptr) {
    json["worst"] = {{"rule", worst->rule}};
    add_measurement(*worst, json["worst"]);
  }
  if (!entry.sha256.empty()) json["sha256"] = entry.sha256;
  json["metrics"] = metrics_to_json(entry.metrics);
  if (!entry.dependencies.empty()) json["dependencies"] = entry.dependencies;
  add_outcome(entry.outcome, json);
  return json;
}

}  // namespace

Json finding_to_json(const checks::Finding& finding) {
  Json json{{"rule", finding.rule}, {"severity", name_of(*finding.severity)}, {"path", finding.path}};
  if (finding.line > 0) json["line"] = finding.line;
  if (finding.offset) json["offset"] = *finding.offset;
  json["message"] = finding.message;
  add_measurement(finding, json);
  json["fingerprint"] = finding.fingerprint;
  return json;
}

Json head_to_json(const Report& report) {
  const Summary summary = report.summary();
  Json json{
      {"version", 1}, {"tool", {{"name", "animaudit"}, {"version", tool_version()}}}, {"command", report.command}};
  if (!report.contract.empty()) json["contract"] = report.contract;
  json["profile"] = checks::profile_names[static_cast<std::size_t>(report.profile)];
  json["fail_on"] = name_of(report.fail_on);
  json["summary"] = {{"assets", summary.assets},
                     {"errors", summary.errors},
                     {"warnings", summary.warnings},
                     {"notes", summary.notes},
                     {"gate", summary.passed ? "pass" : "fail"}};
  return json;
}

std::string write_json(const Report& report, const Style& /*style*/) {
  Json json = head_to_json(report);
  add_outcome(report.project, json["project"]);
  Json assets = Json::array();
  Json findings = Json::array();
  for (const Entry& entry : report.entries) {
    if (!entry.kind.empty()) assets.push_back(to_json(entry));
    for (const checks::Finding& finding : entry.outcome.findings) findings.push_back(finding_to_json(finding));
  }
  json["assets"] = std::move(assets);
  json["findings"] = std::move(findings);
  return io::to_text(json);
}

}  // namespace animaudit::reports
