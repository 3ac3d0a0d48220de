#include "reports/html_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/asset/metric_json.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"
#include "reports/json_report.hpp"

namespace animaudit::embedded {
/// These are made from reports/viewer when animaudit is built.
std::string_view viewer_page();
std::string_view viewer_app();
std::string_view viewer_plots();
std::string_view viewer_scene();
std::string_view viewer_rive();
std::string_view viewer_lottie();
}  // namespace animaudit::embedded

namespace animaudit::reports {

#if ANIMAUDIT_VIEWER
namespace {

constexpr std::size_t playback_budget = std::size_t{24} << 20U;
/// Of motion. A page of few assets has more room for each.
constexpr std::size_t most_floats = 3'500'000;
constexpr std::size_t least_floats_of_an_asset = 1'500'000;
constexpr std::size_t most_played = 300;
constexpr std::size_t findings_budget = std::size_t{8} << 20U;

/// With no `<` left, no name can end the script element or open a comment in it.
std::string inert(const Json& json) {
  std::string text;
  for (const char c : io::to_line(json)) c == '<' ? text += "\\u003c" : text += c;
  return text;
}

/// How many findings it has of each severity, the gravest first.
std::array<std::size_t, 3> counts_of(const Entry& entry) {
  std::array<std::size_t, 3> counts{};
  for (const checks::Finding& finding : entry.outcome.findings)
    ++counts.at(static_cast<std::size_t>(checks::Severity::error) - static_cast<std::size_t>(*finding.severity));
  return counts;
}

/// By the gravest severity. Within that, a diff keeps its order, and a check goes by each asset's worst finding.
std::vector<const Entry*> worst_first(const Report& report, const std::vector<Ranked>& ranked) {
  std::map<const Entry*, const checks::Finding*> gravest;
  for (const auto& [finding, entry] : ranked) gravest.emplace(entry, finding);
  std::map<const Entry*, std::tuple<std::optional<checks::Severity>, bool, double, std::array<std::size_t, 3>>> badness;
  std::vector<const Entry*> entries;
  for (const Entry& entry : report.entries) {
    entries.push_back(&entry);
    const checks::Finding* worst = gravest[&entry];
    if (worst == nullptr) continue;
    badness[&entry] = {worst->severity, !worst->measured, excess_of(*worst), counts_of(entry)};
    if (entry.change) badness[&entry] = {worst->severity, false, 0, {}};
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry* a, const Entry* b) { return badness[a] > badness[b]; });
  return entries;
}

/// The count of each rule's findings at each severity, which stays whole when findings are left out.
Json tally_to_json(const Entry& entry) {
  std::map<std::pair<checks::Severity, std::string_view>, std::size_t, std::greater<>> counts;
  for (const checks::Finding& finding : entry.outcome.findings) ++counts[{*finding.severity, finding.rule}];
  Json tally = Json::array();
  for (const auto& [kind, count] : counts) tally.push_back({name_of(kind.first), kind.second, count});
  return tally;
}

/// Gives findings in code and in settings the lines around them. Each file is read once.
class Excerpts {
 public:
  explicit Excerpts(const Style& style) : style_(style) {}

  /// Null for a finding in an animation's own data.
  Json of(const checks::Finding& finding, const Entry& entry) {
    constexpr std::size_t lines_around = 2;
    constexpr std::size_t longest_line = 200;
    const bool is_written_by_hand = entry.kind.empty() || finding.rule.starts_with("engine.");
    if (finding.line == 0 || !is_written_by_hand || !style_.source_of) return {};
    const auto [known, is_new] = texts_.try_emplace(finding.path);
    if (is_new) known->second = style_.source_of(finding.path);
    const std::size_t first = finding.line - std::min(finding.line - 1, lines_around);
    Json lines = Json::array();
    std::string_view rest = known->second;
    for (std::size_t line = 1; line <= finding.line + lines_around && !rest.empty(); ++line) {
      const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      if (line >= first) lines.push_back(unicode::shortened(std::string(rest.substr(0, end)), longest_line));
      rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
    return first + lines.size() > finding.line ? Json{{"first", first}, {"lines", std::move(lines)}} : Json();
  }

 private:
  const Style& style_;
  std::map<std::string, std::string> texts_;
};

/// Each asset gets its gravest finding. The others are added gravest first, while they fit.
void add_findings(const std::vector<Ranked>& ranked, const std::vector<const Entry*>& entries, const Style& style,
                  Json& page) {
  Excerpts excerpts(style);
  std::size_t spent = 0;
  std::size_t left_out = 0;
  std::map<const Entry*, std::size_t> places;
  for (const Entry* entry : entries) places.emplace(entry, places.size());
  for (const auto& [finding, entry] : ranked) {
    const checks::Rule& rule = *checks::find_rule(finding->rule);
    if (!page["rules"].contains(finding->rule))
      page["rules"][finding->rule] = {
          {"summary", rule.summary}, {"why", rule.why}, {"fix", rule.fix}, {"severity", name_of(rule.severity)}};
    Json& findings = page["assets"][places[entry]]["findings"];
    const bool has_room = spent <= findings_budget;
    if (!has_room && !findings.empty()) {
      ++left_out;
      continue;
    }
    Json& added = findings.emplace_back(finding_to_json(*finding));
    if (has_room && !finding->picture.empty()) added["png"] = io::base64(finding->picture);
    if (Json excerpt = has_room ? excerpts.of(*finding, *entry) : Json(); !excerpt.is_null())
      added["excerpt"] = std::move(excerpt);
    spent += io::to_line(added).size();
  }
  page["findingsLeftOut"] = left_out;
}

/// Each row of the table gets the counts of a histogram over both sides' range.
void add_distributions(const Report& report, Json& page) {
  constexpr std::size_t bins = 24;
  std::size_t position = 0;
  for (const checks::QualityRow& row : report.quality().rows) {
    double top = 0;
    for (const auto* side : {&row.before, &row.after})
      top = std::max(top, *std::max_element(side->values.begin(), side->values.end()));
    Json& entry = page["quality"][position++];
    entry["top"] = top;
    for (const auto& [key, side] : {std::pair("old", &row.before), std::pair("new", &row.after)}) {
      std::vector<std::size_t> counts(bins);
      for (const double value : side->values)
        ++counts[value > 0 && value < top ? std::min(static_cast<std::size_t>(value / top * bins), bins - 1)
                 : value > 0              ? bins - 1
                                          : 0];
      entry[key]["counts"] = counts;
    }
  }
}

/// Most assets skip the same rules for the same reasons, so each list is written once.
std::size_t skip_list_of(const Entry& entry, std::map<std::map<std::string_view, std::string>, std::size_t>& known,
                         Json& page) {
  const auto [list, is_new] = known.try_emplace(*entry.outcome.skipped, known.size());
  if (is_new) page["skipLists"].push_back(*entry.outcome.skipped);
  return list->second;
}

Json asset_to_json(const Entry& entry) {
  Json asset{{"path", entry.path},
             {"kind", entry.kind},
             {"metrics", metrics_to_json(entry.metrics.all())},
             {"tally", tally_to_json(entry)},
             {"findings", Json::array()}};
  const auto tells_of_damage = [](const checks::Finding& finding) {
    return finding.severity == checks::Severity::error && checks::find_rule(finding.rule)->explains_damage;
  };
  if (entry.is_unchecked) asset["isUnchecked"] = true;
  if (std::ranges::any_of(entry.outcome.findings, tells_of_damage)) asset["isDamaged"] = true;
  if (entry.change) asset["change"] = name_of(*entry.change);
  if (!entry.old_path.empty()) asset["oldPath"] = entry.old_path;
  for (const checks::FigurePair& figure : entry.figures)
    asset["figures"].push_back(
        {figure.metric, figure.clip, io::significant(figure.before), io::significant(figure.after), figure.trend()});
  if (entry.code) asset["code"] = std::move(entry_to_json(entry)["code"]);
  for (const checks::Repaired& repaired : entry.repairs) asset["repairs"].push_back(repaired_to_json(repaired));
  return asset;
}

}  // namespace

std::string write_html(const Report& report, const Style& style) {
  const std::vector<Ranked> ranked = report.gravest_first();
  const std::vector<const Entry*> entries = worst_first(report, ranked);
  const std::size_t floats_each =
      std::max(least_floats_of_an_asset, most_floats / std::max<std::size_t>(entries.size(), 1));
  Json page = head_to_json(report);
  page.update({{"rules", Json::object()}, {"skipLists", Json::array()}, {"assets", Json::array()}});
  std::map<std::map<std::string_view, std::string>, std::size_t> skip_lists;
  std::string playbacks;
  std::size_t played = 0;
  std::size_t attempts = 0;
  std::set<std::string> parts;
  for (const Entry* entry : entries) {
    Json asset = asset_to_json(*entry);
    asset["skipped"] = skip_list_of(*entry, skip_lists, page);
    const bool has_room = attempts < most_played && playbacks.size() < playback_budget;
    const Json playback = has_room && !entry->kind.empty() ? style.playback(*entry, floats_each) : Json();
    if (playback.contains("whyNot")) asset["whyNot"] = playback["whyNot"];
    const std::string text = playback.is_null() || playback.contains("whyNot") ? "" : inert(playback);
    attempts += text.empty() ? 0U : 1U;
    if (!text.empty() && playbacks.size() + text.size() < playback_budget) {
      asset["playback"] = played++;
      playbacks += text + '\n';
      for (const auto& [key, part] : playback.items()) parts.insert(key);
    } else if (!entry->kind.empty() && (!has_room || !text.empty())) {
      asset["isLeftOut"] = true;
    }
    page["assets"].push_back(std::move(asset));
  }
  add_findings(ranked, entries, style, page);
  add_distributions(report, page);

  const auto if_used = [&](std::string_view script, std::initializer_list<const char*> users) {
    return std::any_of(users.begin(), users.end(), [&](const char* user) { return parts.contains(user); }) ? script
                                                                                                           : "";
  };
  const std::string index = inert(page);
  std::string_view rest = embedded::viewer_page();
  std::string out;
  // In the template's order, so that nothing which was put in is searched again.
  for (const auto& [mark, content] : {std::pair<std::string_view, std::string_view>("@REPORT@", index),
                                      {"@PLAYBACKS@", playbacks},
                                      {"@PLOTS@", if_used(embedded::viewer_plots(), {"clips", "keypoints", "bundle"})},
                                      {"@SCENE@", if_used(embedded::viewer_scene(), {"clips"})},
                                      {"@RIVE@", if_used(embedded::viewer_rive(), {"rive"})},
                                      {"@LOTTIE@", if_used(embedded::viewer_lottie(), {"lottie"})},
                                      {"@APP@", embedded::viewer_app()}}) {
    out.append(rest.substr(0, rest.find(mark))).append(content);
    rest.remove_prefix(rest.find(mark) + mark.size());
  }
  return out.append(rest);
}

std::string_view runtime_script(picture::Runtime runtime) {
  return runtime == picture::Runtime::rive ? embedded::viewer_rive() : embedded::viewer_lottie();
}
#else
std::string_view runtime_script(picture::Runtime /*runtime*/) { return {}; }

std::string write_html(const Report& /*report*/, const Style& /*style*/) {
  throw UserError("this animaudit was built with ANIMAUDIT_VIEWER=OFF, and cannot write HTML");
}
#endif

}  // namespace animaudit::reports
