#include "reports/json_reader.hpp"

#include <fmt/core.h>

#include "checks/registry.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/text.hpp"
#include "reports/json_report.hpp"

namespace animaudit::reports {
namespace {

std::string_view known_rule(const Json& id) {
  const auto& name = id.get_ref<const std::string&>();
  const checks::Rule* rule = checks::find_rule(name);
  if (rule == nullptr) throw std::runtime_error(fmt::format("this animaudit has no rule {}", text::quoted(name)));
  return rule->id;
}

template <class Enum>
Enum value_named(const Json& name, Enum last) {
  for (unsigned value = 0; value <= static_cast<unsigned>(last); ++value)
    if (name.get_ref<const std::string&>() == name_of(static_cast<Enum>(value))) return static_cast<Enum>(value);
  throw std::runtime_error(fmt::format("{} is unknown", io::to_line(name)));
}

std::optional<double> number_at(const Json& json, const char* key) {
  return json.contains(key) ? std::optional(io::number_in(json[key])) : std::nullopt;
}

checks::Outcome outcome_from_json(const Json& json) {
  checks::Outcome outcome;
  for (const Json& rule : json.at("passed")) outcome.passed.edit().insert(known_rule(rule));
  for (const Json& skip : json.at("skipped"))
    outcome.skipped.edit().emplace(known_rule(skip.at("rule")), skip.at("reason").get<std::string>());
  return outcome;
}

Shard shard_from_json(const Json& json) {
  Shard shard{io::whole_in(json.at("index")), io::whole_in(json.at("count")), json.at("run")};
  if (shard.index < 1 || shard.index > shard.count) throw std::runtime_error("its shard's index is out of range");
  for (const Json& finding : json.at("stale")) shard.stale.push_back(finding_from_json(finding));
  for (const Json& finding : json.at("idle")) shard.idle.push_back(finding_from_json(finding));
  return shard;
}

void read_entries(const Json& json, Report& report) {
  std::map<std::string, std::size_t> places;
  for (const char* key : {"assets", "other_files"}) {
    for (const Json& entry : json.at(key)) {
      places.emplace(entry.at("path"), report.entries.size());
      report.entries.push_back(entry_from_json(entry));
    }
  }
  const auto owner = [&](const Json& finding) -> Entry& {
    const auto path = finding.at(finding.contains("asset") ? "asset" : "path").get<std::string>();
    if (!places.contains(path)) throw std::runtime_error(fmt::format("it has a finding on {}, and no such file", path));
    return report.entries[places[path]];
  };
  for (const Json& finding : json.at("findings")) owner(finding).outcome.findings.push_back(finding_from_json(finding));
  for (const Json& finding : json.at("accepted"))
    owner(finding).accepted.push_back({finding_from_json(finding), finding.value("reason", "")});
}

}  // namespace

checks::Finding finding_from_json(const Json& json) {
  checks::Finding finding{.message = json.at("message"),
                          .subject = json.value("subject", ""),
                          .line = io::whole_in(json.value("line", Json(0))),
                          .fps = number_at(json, "fps"),
                          .measured = number_at(json, "measured"),
                          .limit = number_at(json, "limit"),
                          .unit = json.value("unit", ""),
                          .severity = value_named(json.at("severity"), checks::Severity::error),
                          .weight = number_at(json, "weight").value_or(0),
                          .picture_file = json.value("picture", ""),
                          .path = json.at("path"),
                          .held_to = json.value("held_to", std::vector<std::string>()),
                          .clip = json.value("clip", ""),
                          .rule = std::string(known_rule(json.at("rule"))),
                          .fingerprint = json.at("fingerprint")};
  if (json.contains("offset")) finding.offset = io::whole_in(json["offset"]);
  if (json.contains("frames"))
    finding.frames = FrameRange{io::whole_in(json["frames"].at(0)), io::whole_in(json["frames"].at(1))};
  if (json.contains("worst_frame")) finding.worst_frame = io::whole_in(json["worst_frame"]);
  return finding;
}

Entry entry_from_json(const Json& json) {
  Entry entry{.path = json.at("path"),
              .kind = json.at("kind"),
              .outcome = outcome_from_json(json),
              .dependencies = json.value("dependencies", std::set<std::string>()),
              .sha256 = json.value("sha256", ""),
              .old_path = json.value("old_path", ""),
              .is_unchecked = json.value("not_checked", false)};
  if (json.contains("change")) entry.change = value_named(json["change"], Change::unchanged);
  for (const auto& [name, value] : json.at("metrics").items())
    entry.metrics.add({name, io::number_in(value), json.contains("units") ? json["units"].value(name, "") : ""});
  for (const Json& figure : json.value("figures", Json::array()))
    entry.figures.push_back({figure.at("clip"), figure.at("metric"), figure.at("unit"), io::number_in(figure.at("old")),
                             io::number_in(figure.at("new")), io::number_in(figure.at("noise"))});
  if (json.contains("code")) {
    checks::CodeCoverage code{.loaded_at = json["code"].at("loaded_at")};
    for (const Json& name : json["code"].at("names"))
      code.names.insert({name.at("kind"), name.at("name"), name.at("at")});
    entry.code = std::make_shared<checks::CodeCoverage>(std::move(code));
  }
  return entry;
}

Report read_report(std::string bytes) {
  const Json json = io::unescaped(io::parse_json(std::move(bytes)));
  if (!json.is_object() || !json.contains("summary") || !json.contains("findings"))
    throw std::runtime_error("it is no JSON report of `check` or `diff`");
  if (json.at("version") != 1)
    throw std::runtime_error(
        fmt::format("it has version {}, and this animaudit reads version 1", io::to_line(json["version"])));
  Report report{.command = json.at("command"),
                .contract = json.value("contract", ""),
                .against = json.value("against", ""),
                .folder = json.value("folder", "."),
                .profile = value_named(json.at("profile"), checks::Profile::style_transfer),
                .fail_on = value_named(json.at("fail_on"), checks::Severity::error),
                .project = outcome_from_json(json.at("project"))};
  if (json.contains("since")) report.since = json["since"].get<std::string>();
  if (json.contains("shard")) report.shard = shard_from_json(json["shard"]);
  if (const Json& names = io::field(json["summary"], "names_in_code"); !names.is_null())
    report.names_in_code = {io::whole_in(names.at("checked")), io::whole_in(names.at("not_checked"))};
  read_entries(json, report);
  return report;
}

}  // namespace animaudit::reports
