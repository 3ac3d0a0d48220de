// The report as JUnit XML.

#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>

#include "checks/registry.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::reports {
namespace {

using checks::Finding;

/// Past this many cases, passes and skips are folded: GitLab refuses a report of over 30 MB.
constexpr std::size_t most_cases = 20'000;

struct Case {
  std::string name;
  std::vector<const Finding*> findings;
  std::optional<std::string> skip_reason;
};

using Suites = std::map<std::string_view, std::vector<Case>>;

void add_cases(const std::string& name, const checks::Outcome& outcome, const std::vector<Accepted>& accepted,
               Suites& suites) {
  std::map<std::string_view, Case> cases;
  for (const auto& [rule, reason] : *outcome.skipped) cases[rule].skip_reason = reason;
  for (const std::string_view rule : *outcome.passed) cases[rule].skip_reason.reset();
  for (const auto& [finding, reason] : accepted)
    cases[finding.rule].skip_reason = reason.empty() ? "known to the baseline" : "waived: " + reason;
  for (const Finding& finding : outcome.findings) cases[finding.rule].findings.push_back(&finding);
  for (auto& [rule, one] : cases) {
    one.name = name;
    suites[rule].push_back(std::move(one));
  }
}

void fold_quiet_cases(std::vector<Case>& cases) {
  std::map<std::optional<std::string>, std::size_t> counts;
  for (const Case& one : cases)
    if (one.findings.empty()) ++counts[one.skip_reason];
  std::erase_if(cases, [](const Case& one) { return one.findings.empty(); });
  for (const auto& [reason, count] : counts)
    cases.push_back({.name = reason ? "skipped assets: " + *reason : "passing assets",
                     .skip_reason = reason
                                        ? std::optional(fmt::format("{} ({})", *reason, text::count_of(count, "asset")))
                                        : std::nullopt});
}

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
};

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = unicode::printable_line(value).c_str();
}

void set_counts(pugi::xml_node node, const Counts& counts) {
  set(node, "tests", std::to_string(counts.tests));
  set(node, "failures", std::to_string(counts.failures));
  set(node, "errors", std::to_string(counts.errors));
  set(node, "time", "0");
}

void write_case(const Report& report, const Style& style, std::string_view id, const Case& one, pugi::xml_node suite,
                Counts& counts) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", id);
  set(node, "name", one.name);
  set(node, "time", "0");
  ++counts.tests;
  if (one.findings.empty()) {
    if (!one.skip_reason) return;
    node.append_child("skipped").text() = unicode::printable_line(*one.skip_reason).c_str();
    ++counts.skipped;
    return;
  }

  const checks::Rule& rule = *checks::find_rule(id);
  const Finding& first = *one.findings.front();
  if (style.junit_files) set(node, "file", first.path);
  if (style.junit_files && first.line > 0) set(node, "line", std::to_string(first.line));
  std::string body;
  for (const Finding* f : one.findings)
    body += unicode::printable_line(fmt::format("{}: {}: {}{}", location_of(*f), name_of(*f->severity), f->message,
                                                f->frames ? fmt::format(" [{}]", describe(*f->frames)) : "")) +
            '\n';
  body += rule.fix;
  // A finding that does not fail the gate must not fail the CI's test summary either.
  const bool fails = report.fails_gate(first);
  pugi::xml_node detail = node.append_child(!fails ? "system-out" : rule.explains_damage ? "error" : "failure");
  if (fails) {
    set(detail, "message", first.message);
    set(detail, "type", rule.id);
    ++(rule.explains_damage ? counts.errors : counts.failures);
  }
  detail.text() = body.c_str();
}

struct StringWriter final : pugi::xml_writer {
  void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
  std::string text;
};

}  // namespace

std::string write_junit(const Report& report, const Style& style) {
  Suites suites;
  add_cases("(project)", report.project, {}, suites);
  for (const Entry& entry : report.entries) add_cases(entry.path, entry.outcome, entry.accepted, suites);
  // Jenkins takes a report with no case for an error.
  if (suites.empty()) suites["animaudit"].push_back({.name = tally_of(report)});
  std::size_t case_count = 0;
  for (const auto& [rule, cases] : suites) case_count += cases.size();

  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "animaudit");
  Counts total;
  for (auto& [rule, cases] : suites) {
    if (case_count > most_cases && !style.verbose) fold_quiet_cases(cases);
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", rule);
    Counts counts;
    for (const Case& one : cases) write_case(report, style, rule, one, suite, counts);
    set_counts(suite, counts);
    set(suite, "skipped", std::to_string(counts.skipped));
    total = {total.tests + counts.tests, total.failures + counts.failures, total.errors + counts.errors};
  }
  set_counts(root, total);

  StringWriter writer;
  document.save(writer, "  ", pugi::format_default, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace animaudit::reports
