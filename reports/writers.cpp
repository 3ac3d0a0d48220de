#include "reports/writers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "reports/html_report.hpp"
#include "reports/json_report.hpp"

namespace animaudit::reports {
namespace {

struct NamedWriter {
  std::string_view name;
  Writer write;
  bool shows_metrics = false;
};

constexpr auto writers = std::to_array<NamedWriter>({
    {"text", write_text},
    {"json", write_json, true},
    {"tsv", write_tsv},
    {"junit", write_junit},
    {"sarif", write_sarif},
    {"github", write_github},
    {"gitlab", write_gitlab},
    {"markdown", write_markdown},
    {"metrics", write_metrics, true},
    {"html", write_html, true},
});

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(writers.size());
  for (const NamedWriter& writer : writers) names.emplace_back(writer.name);
  return names;
}

bool shows_metrics(Writer writer) {
  return std::any_of(writers.begin(), writers.end(),
                     [&](const NamedWriter& each) { return each.write == writer && each.shows_metrics; });
}

Writer writer_for(std::string_view format) {
  for (const NamedWriter& writer : writers)
    if (writer.name == format) return writer.write;
  throw UserError(fmt::format("unknown report format {}; the formats are {}", text::quoted(format),
                              text::listing(format_names(), writers.size())));
}

}  // namespace animaudit::reports
