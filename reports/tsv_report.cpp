// Findings and figures as tab-separated rows.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::reports {
namespace {

/// What a spreadsheet may take for the start of a formula or of a quoted cell; the last four are full-width forms.
constexpr auto dangerous_starts = std::to_array<std::string_view>(
    {"=", "+", "-", "@", "\t", "\r", "\n", "\"", "'", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"});

std::string text_cell(std::string_view text) {
  const bool is_dangerous = std::any_of(dangerous_starts.begin(), dangerous_starts.end(),
                                        [&](std::string_view start) { return text.starts_with(start); });
  std::string cell = is_dangerous ? "'" : "";
  for (const char c : text) cell.append(c == '\\' ? 2 : 1, c);
  return unicode::printable_line(cell);
}

std::string number_cell(std::optional<double> value) { return value ? fmt::format("{}", io::significant(*value)) : ""; }

}  // namespace

std::string write_tsv(const Report& report, const Style& /*style*/) {
  std::string out =
      "severity\trule\tpath\tline\tclip\tsubject\tfirst_frame\tlast_"
      "frame\tmeasured\tlimit\tunit\tmessage\tfingerprint\n";
  for (const Entry& entry : report.entries)
    for (const checks::Finding& f : entry.outcome.findings)
      out += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", name_of(*f.severity), f.rule,
                         text_cell(f.path), f.line > 0 ? std::to_string(f.line) : "", text_cell(f.clip),
                         text_cell(f.subject), f.frames ? std::to_string(f.frames->first) : "",
                         f.frames ? std::to_string(f.frames->last) : "", number_cell(f.measured), number_cell(f.limit),
                         text_cell(f.unit), text_cell(f.message), f.fingerprint);
  return out;
}

std::string write_metrics(const Report& report, const Style& /*style*/) {
  std::string out = "path\tkind\tclip\tmetric\tvalue\tunit\n";
  for (const Entry& entry : report.entries) {
    for (const Metric& metric : entry.metrics.all()) {
      const std::string_view name = metric.name;
      const std::size_t slash = name.rfind('/');
      out +=
          fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", text_cell(entry.path), entry.kind,
                      slash == std::string_view::npos ? "" : text_cell(name.substr(0, slash)),
                      text_cell(name.substr(slash + 1)), metric.value == 0 ? 0 : metric.value, text_cell(metric.unit));
    }
    // The old side goes under its own path. A file of several clips has no figures of its own for the new side either.
    for (const checks::FigurePair& figure : entry.figures)
      for (const auto& [path, value] :
           {std::pair(&entry.old_path, figure.before), std::pair(&entry.path, figure.after)})
        if (path == &entry.old_path || !figure.clip.empty())
          out += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", text_cell(*path), entry.kind, text_cell(figure.clip),
                             figure.metric, value, text_cell(figure.unit));
  }
  return out;
}

}  // namespace animaudit::reports
