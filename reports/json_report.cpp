#include "reports/json_report.hpp"

#include "oracles/asset/metric_json.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::reports {
namespace {

void add_measurement(const checks::Finding& finding, Json& json) {
  if (!finding.clip.empty()) json["clip"] = finding.clip;
  if (!finding.subject.empty()) json["subject"] = finding.subject;
  if (finding.frames) json["frames"] = Json::array({finding.frames->first, finding.frames->last});
  if (finding.worst_frame) json["worst_frame"] = *finding.worst_frame;
  if (finding.fps) json["fps"] = *finding.fps;
  if (finding.measured) json["measured"] = io::significant(*finding.measured);
  if (finding.limit) json["limit"] = io::significant(*finding.limit);
  if (!finding.unit.empty()) json["unit"] = finding.unit;
}

void add_outcome(const checks::Outcome& outcome, Json& json) {
  json["passed"] = *outcome.passed;
  Json& skipped = json["skipped"] = Json::array();
  for (const auto& [rule, reason] : *outcome.skipped) skipped.push_back({{"rule", rule}, {"reason", reason}});
}

Json finding_of_entry(const checks::Finding& finding, const Entry& entry) {
  Json json = finding_to_json(finding);
  if (finding.path != entry.path) json["asset"] = entry.path;
  return json;
}

Json quality_to_json(const checks::QualityTable& table) {
  const auto side = [](const checks::QualityRow::Side& each) {
    return Json{{"mean", io::significant(each.mean)}, {"p95", io::significant(each.p95)}};
  };
  Json rows = Json::array();
  for (const checks::QualityRow& row : table.rows)
    rows.push_back({{"metric", row.metric},
                    {"unit", row.unit},
                    {"old", side(row.before)},
                    {"new", side(row.after)},
                    {"better", row.better},
                    {"worse", row.worse.size()},
                    {"interval", Json::array({io::significant(row.change.low), io::significant(row.change.high)})}});
  return rows;
}

Json shard_to_json(const Shard& shard) {
  Json json{{"index", shard.index}, {"count", shard.count}, {"run", shard.run}};
  for (const auto& [key, findings] : {std::pair("stale", &shard.stale), std::pair("idle", &shard.idle)}) {
    json[key] = Json::array();
    for (const checks::Finding& finding : *findings) json[key].push_back(finding_to_json(finding));
  }
  return json;
}

}  // namespace

Json entry_to_json(const Entry& entry) {
  Json json{{"path", entry.path}, {"kind", entry.kind}};
  if (entry.is_unchecked) json["not_checked"] = true;
  if (!entry.old_path.empty()) json["old_path"] = entry.old_path;
  if (entry.change) json["change"] = name_of(*entry.change);
  if (const checks::Finding* worst = entry.worst_change(); entry.change && worst != nullptr) {
    json["worst"] = {{"rule", worst->rule}};
    add_measurement(*worst, json["worst"]);
  }
  if (!entry.sha256.empty()) json["sha256"] = entry.sha256;
  const Metrics metrics = entry.metrics.all();
  json["metrics"] = metrics_to_json(metrics);
  for (const Metric& metric : metrics)
    if (!metric.unit.empty()) json["units"][metric.name] = metric.unit;
  for (const checks::FigurePair& figure : entry.figures)
    json["figures"].push_back({{"clip", figure.clip},
                               {"metric", figure.metric},
                               {"unit", figure.unit},
                               {"old", figure.before},
                               {"new", figure.after},
                               {"noise", figure.noise}});
  if (!entry.dependencies.empty()) json["dependencies"] = entry.dependencies;
  if (entry.code) {
    json["code"] = {{"loaded_at", entry.code->loaded_at}, {"names", Json::array()}};
    for (const auto& [kind, name, place] : entry.code->names)
      json["code"]["names"].push_back({{"kind", kind}, {"name", name}, {"at", place}});
  }
  add_outcome(entry.outcome, json);
  return json;
}

Json finding_to_json(const checks::Finding& finding) {
  Json json{{"rule", finding.rule}, {"severity", name_of(*finding.severity)}, {"path", finding.path}};
  if (finding.line > 0) json["line"] = finding.line;
  if (finding.offset) json["offset"] = *finding.offset;
  json["message"] = finding.message;
  add_measurement(finding, json);
  if (finding.weight != 0) json["weight"] = io::significant(finding.weight);
  if (!finding.picture_file.empty()) json["picture"] = finding.picture_file;
  if (!finding.held_to.empty()) json["held_to"] = finding.held_to;
  json["fingerprint"] = finding.fingerprint;
  return json;
}

Json repaired_to_json(const checks::Repaired& repaired) {
  Json json = finding_to_json(repaired.finding);
  json.erase("fingerprint");
  json["repaired"] = repaired.why_not.empty();
  json[repaired.why_not.empty() ? "repair" : "reason"] =
      repaired.why_not.empty() ? std::string(repaired.done) : repaired.why_not;
  return json;
}

Json head_to_json(const Report& report) {
  const Summary summary = report.summary();
  Json json{
      {"version", 1}, {"tool", {{"name", "animaudit"}, {"version", tool_version()}}}, {"command", report.command}};
  if (!report.contract.empty()) json["contract"] = report.contract;
  if (!report.against.empty()) json["against"] = report.against;
  if (report.folder != ".") json["folder"] = report.folder;
  if (report.since) json["since"] = *report.since;
  json["profile"] = checks::profile_names[static_cast<std::size_t>(report.profile)];
  json["fail_on"] = name_of(report.fail_on);
  json["summary"] = {{"assets", summary.assets},           {"errors", summary.errors},
                     {"warnings", summary.warnings},       {"notes", summary.notes},
                     {"baselined", summary.baselined},     {"waived", summary.waived},
                     {"not_checked", summary.not_checked}, {"gate", summary.passed ? "pass" : "fail"}};
  if (const auto [checked, unchecked] = report.names_in_code; checked + unchecked > 0)
    json["summary"]["names_in_code"] = {{"checked", checked}, {"not_checked", unchecked}};
  if (report.command == "fix") json["written"] = report.has_written_repairs;
  if (report.command == "diff") json["quality"] = quality_to_json(report.quality());
  return json;
}

void write_json(const Report& report, const Style& style, const io::Sink& sink) {
  Json head = head_to_json(report);
  if (report.shard) head["shard"] = shard_to_json(*report.shard);
  add_outcome(report.project, head["project"]);
  io::ListWriter out(head, sink);
  out.begin_list("assets");
  for (const Entry& entry : report.entries)
    if (!entry.kind.empty()) out.add(entry_to_json(entry));
  out.begin_list("other_files");
  for (const Entry& entry : report.entries)
    if (entry.kind.empty()) out.add(entry_to_json(entry));
  out.begin_list("findings");
  for (const Entry& entry : report.entries) {
    for (const checks::Finding& finding : entry.outcome.findings) {
      Json json = finding_of_entry(finding, entry);
      if (const Fix fix = style.fix_of(entry, finding); fix != Fix::none)
        json["fix"] = fix == Fix::exact ? "exact" : "motion";
      out.add(json);
    }
  }
  if (report.command == "fix") out.begin_list("repairs");
  for (const Entry& entry : report.entries)
    for (const checks::Repaired& repaired : entry.repairs) out.add(repaired_to_json(repaired));
  out.begin_list("accepted");
  for (const Entry& entry : report.entries) {
    for (const auto& [finding, waiver_reason] : entry.accepted) {
      Json json = finding_of_entry(finding, entry);
      json["by"] = waiver_reason.empty() ? "baseline" : "waiver";
      if (!waiver_reason.empty()) json["reason"] = waiver_reason;
      out.add(json);
    }
  }
  out.finish();
}

}  // namespace animaudit::reports
