// The report for a person at a terminal.

#include <fmt/core.h>

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"
#include "reports/quality_text.hpp"

namespace animaudit::reports {
namespace {

using checks::Finding;
using checks::Severity;

constexpr std::size_t most_per_rule = 3;
constexpr std::size_t most_notes = 10;
constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";

std::string_view colour_of(Severity severity) {
  return severity == Severity::error ? "1;31" : severity == Severity::warning ? "1;33" : "36";
}

class TextWriter {
 public:
  TextWriter(const Report& report, const Style& style)
      : report_(report), style_(style), folds_notes_(!style.verbose && report.summary().notes > most_notes) {}

  std::string write() && {
    const bool has_table = write_quality();
    write_entries(has_table && !style_.verbose);
    write_rule_table();
    write_skips();
    write_fixes();
    write_verdict();
    return std::move(out_);
  }

 private:
  std::string paint(std::string_view code, std::string_view text) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, console_line(text)) : console_line(text);
  }

  bool write_quality() {
    const QualityText quality = quality_text(report_);
    if (quality.cells.empty()) return false;
    out_ += console_lines(aligned(quality.cells)) + '\n';
    for (const std::string& remark : quality.remarks) out_ += console_line(remark) + '\n';
    out_ += '\n';
    return true;
  }

  /// Where a table has summed the changes up, a list of every changed file would only bury it.
  void write_entries(bool is_brief) {
    constexpr std::size_t most_changed = 10;
    std::size_t changed = 0;
    for (const Entry& entry : report_.entries)
      if (!is_brief || entry.change != Change::changed || ++changed <= most_changed) write_entry(entry);
    if (changed > most_changed)
      out_ += paint(dim, fmt::format("{} more files changed less (--verbose lists them).", changed - most_changed)) +
              "\n\n";
  }

  void write_entry(const Entry& entry) {
    std::span<const Finding> findings = entry.outcome.findings;
    while (folds_notes_ && !findings.empty() && findings.back().severity == Severity::note)
      findings = findings.first(findings.size() - 1);
    const bool has_waived = std::any_of(entry.accepted.begin(), entry.accepted.end(),
                                        [](const Accepted& each) { return !each.waiver_reason.empty(); });
    if (findings.empty() && !has_waived && entry.repairs.empty() && !style_.verbose) return;
    out_ += paint(bold, entry.path);
    if (entry.change) out_ += paint(dim, fmt::format("  ({})", name_of(*entry.change)));
    out_ += '\n';
    write_repairs(entry);
    for (auto first = findings.begin(); first != findings.end();) {
      const auto last = std::find_if(first, findings.end(), [&](const Finding& f) {
        return f.rule != first->rule || f.severity != first->severity;
      });
      write_group(entry, {first, last});
      first = last;
    }
    write_accepted(entry);
    if (style_.verbose && entry.code) write_coverage(*entry.code);
    if (style_.verbose)
      for (const auto& [rule, reason] : *entry.outcome.skipped)
        out_ += paint(dim, fmt::format("  skipped  {}: {}", rule, reason)) + '\n';
    out_ += '\n';
  }

  /// Of many alike, the first few are shown.
  void write_repairs(const Entry& entry) {
    std::map<std::pair<std::string_view, bool>, std::size_t> counts;
    for (const auto& [finding, done, why_not] : entry.repairs) {
      if (++counts[{finding.rule, why_not.empty()}] > most_per_rule && !style_.verbose) continue;
      const std::string_view word = !why_not.empty() ? "unfixed" : report_.has_written_repairs ? "fixed" : "to fix";
      out_ += fmt::format("  {}{}\n", paint(why_not.empty() ? "1;32" : dim, fmt::format("{:<9}", word)),
                          console_line(placed_message(finding)));
      out_ += paint(dim, fmt::format("{:11}{}: {}", "", finding.rule, why_not.empty() ? done : why_not)) + '\n';
    }
    for (const auto& [kind, count] : counts)
      if (count > most_per_rule && !style_.verbose)
        out_ += paint(dim, fmt::format("{:11}and {} more of {} {} (--verbose lists them)", "", count - most_per_rule,
                                       kind.first, kind.second ? "likewise" : "unfixed")) +
                '\n';
  }

  void write_fixes() {
    std::map<Fix, std::size_t> fixable;
    std::size_t repairs = 0;
    std::size_t assets = 0;
    for (const Entry& entry : report_.entries) {
      for (const Finding& finding : entry.outcome.findings) ++fixable[style_.fix_of(entry, finding)];
      const auto kept = std::ranges::count(entry.repairs, "", &checks::Repaired::why_not);
      repairs += static_cast<std::size_t>(kept);
      assets += kept > 0 ? 1 : 0;
    }
    const std::string counts =
        fmt::format("{} in {}", text::count_of(repairs, "finding"), text::count_of(assets, "asset"));
    if (report_.command == "fix")
      out_ += repairs == 0 ? "Nothing was repaired.\n"
              : report_.has_written_repairs
                  ? fmt::format("Repaired {}. The verdict is on the repaired files.\n", counts)
                  : fmt::format("Would repair {}, given --out DIR or --write. The verdict is as it would be then.\n",
                                counts);
    std::vector<std::string> offers;
    if (fixable[Fix::exact] > 0) offers.push_back(fmt::format("{} with `animaudit fix`", fixable[Fix::exact]));
    if (fixable[Fix::motion] > 0)
      offers.push_back(fmt::format("{} with `animaudit fix --change-motion`", fixable[Fix::motion]));
    if (!offers.empty()) out_ += paint(dim, fmt::format("Fixable: {}.", text::join(offers, ", and "))) + '\n';
  }

  void write_coverage(const checks::CodeCoverage& code) {
    for (const std::string& place : code.loaded_at) out_ += paint(dim, "  loaded   at " + place) + '\n';
    for (const auto& [kind, name, place] : code.names)
      out_ += paint(dim, fmt::format("  checked  the {} {} at {}", kind, text::quoted(name), place)) + '\n';
  }

  void write_accepted(const Entry& entry) {
    std::set<std::pair<std::string_view, std::string_view>> waivers;
    for (const auto& [finding, reason] : entry.accepted) {
      if (!style_.verbose && (reason.empty() || !waivers.emplace(finding.rule, reason).second)) continue;
      out_ += paint(dim, fmt::format("  {:<9}{}", reason.empty() ? "known" : "waived", placed_message(finding))) + '\n';
      out_ += paint(dim, fmt::format("{:11}{}{}", "", finding.rule, reason.empty() ? "" : ": " + reason)) + '\n';
    }
  }

  /// Findings of one rule and severity. Of many, the worst are shown, still in their order.
  void write_group(const Entry& entry, std::span<const Finding> group) {
    std::vector<const Finding*> shown;
    for (const Finding& finding : group) shown.push_back(&finding);
    if (!style_.verbose && shown.size() > most_per_rule + 1) {
      std::stable_sort(shown.begin(), shown.end(),
                       [&](const Finding* a, const Finding* b) { return excess_of(*a) > excess_of(*b); });
      shown.resize(most_per_rule);
      std::sort(shown.begin(), shown.end());
    }
    for (const Finding* finding : shown) write_finding(*finding, style_.fix_of(entry, *finding));
    const std::string margin(11, ' ');
    if (shown.size() < group.size())
      out_ += margin +
              paint(dim, fmt::format("and {} more of this rule (--verbose lists them)", group.size() - shown.size())) +
              '\n';
    if (group.front().severity != Severity::note || style_.verbose)
      out_ += margin + paint(dim, fmt::format("hint: {}", checks::find_rule(group.front().rule)->fix)) + '\n';
  }

  void write_finding(const Finding& finding, Fix fix) {
    out_ +=
        fmt::format("  {}{}\n", paint(colour_of(*finding.severity), fmt::format("{:<9}", name_of(*finding.severity))),
                    console_line(placed_message(finding)));
    out_ +=
        paint(dim, fmt::format("{:11}{}{}{}", "", finding.rule, finding.line > 0 ? " at " + location_of(finding) : "",
                               fix != Fix::none ? " (fixable)" : "")) +
        '\n';
    uses_size_ |= finding.unit == "S" || finding.unit == "S/s";
  }

  void write_rule_table() {
    const std::vector<RuleTally> rows = report_.by_rule();
    if (rows.empty()) return;
    out_ += paint(bold, "By rule") + '\n';
    for (const auto& [severity, rule, findings, files] : rows) {
      out_ += fmt::format("  {}{:<26}{:>5} in {:<11} {}\n",
                          paint(colour_of(severity), fmt::format("{:<9}", name_of(severity))), rule, findings,
                          text::count_of(files, "file"), paint(dim, checks::find_rule(rule)->summary));
    }
    if (folds_notes_) out_ += paint(dim, "  The notes are only counted; --verbose lists them.") + '\n';
    if (uses_size_)
      out_ +=
          paint(dim, "  S is the skeleton's size: its longest path, hand to foot. 0.01 S is about 2 cm on an adult.") +
          '\n';
    out_ += paint(dim, "  `animaudit explain RULE` says what a rule measures and how to tune it.") + "\n\n";
  }

  /// Rules that ran on no asset come first and by name, since a reader may take them for passed.
  void write_skips() {
    std::set<std::string_view> skips;
    std::set<std::string_view> ran;
    const checks::Outcome* last = nullptr;
    for (const Entry& entry : report_.entries) {
      // Assets that are alike share these lists, and mostly lie together.
      const checks::Outcome& outcome = entry.outcome;
      if (last == nullptr || &*last->passed != &*outcome.passed)
        ran.insert(outcome.passed->begin(), outcome.passed->end());
      if (last == nullptr || &*last->skipped != &*outcome.skipped)
        for (const auto& [rule, reason] : *outcome.skipped) skips.insert(rule);
      for (const Finding& finding : outcome.findings) ran.insert(finding.rule);
      last = &outcome;
    }
    std::vector<std::string> idle;
    std::vector<std::string_view> partial;
    for (const std::string_view rule : skips) {
      if (ran.contains(rule)) {
        partial.push_back(rule);
      } else {
        idle.emplace_back(rule);
      }
    }
    std::size_t partly_checked = 0;
    for (const Entry& entry : report_.entries)
      if (std::any_of(partial.begin(), partial.end(),
                      [&](std::string_view rule) { return entry.outcome.skipped->contains(rule); }))
        ++partly_checked;
    if (skips.empty() || style_.verbose) return;
    std::vector<std::string> parts;
    if (!idle.empty()) parts.push_back(text::listing(idle, 4) + " everywhere");
    if (partly_checked > 0) parts.push_back(fmt::format("some rules on {}", text::count_of(partly_checked, "asset")));
    out_ += paint(dim, fmt::format("Skipped: {} (--verbose gives the reasons).", text::join(parts, "; "))) + '\n';
  }

  void write_verdict() {
    out_ += fmt::format("{} {}\n", report_.summary().passed ? paint("1;32", "Passed.") : paint("1;31", "Failed."),
                        console_line(tally_of(report_)));
  }

  const Report& report_;
  const Style& style_;
  bool folds_notes_;  ///< many notes would bury what fails
  std::string out_;
  bool uses_size_ = false;
};

}  // namespace

std::string write_text(const Report& report, const Style& style) { return TextWriter(report, style).write(); }

}  // namespace animaudit::reports
