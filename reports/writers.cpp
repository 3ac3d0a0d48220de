#include "reports/writers.hpp"

#include <fmt/core.h>

#include <array>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "reports/github_report.hpp"
#include "reports/gitlab_report.hpp"
#include "reports/html_report.hpp"
#include "reports/json_report.hpp"
#include "reports/junit_report.hpp"
#include "reports/markdown_report.hpp"
#include "reports/sarif_report.hpp"
#include "reports/text_report.hpp"
#include "reports/tsv_report.hpp"

namespace animaudit::reports {
namespace {

struct NamedWriter {
  std::string_view name;
  Writer write;
};

constexpr auto writers = std::to_array<NamedWriter>({
    {"text", write_text},
    {"json", write_json},
    {"tsv", write_tsv},
    {"junit", write_junit},
    {"sarif", write_sarif},
    {"github", write_github},
    {"gitlab", write_gitlab},
    {"markdown", write_markdown},
    {"metrics", write_metrics},
    {"html", write_html},
});

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(writers.size());
  for (const NamedWriter& writer : writers) names.emplace_back(writer.name);
  return names;
}

Writer writer_for(std::string_view format) {
  for (const NamedWriter& writer : writers)
    if (writer.name == format) return writer.write;
  throw UserError(fmt::format("unknown report format {}; the formats are {}", text::quoted(format),
                              text::listing(format_names(), writers.size())));
}

}  // namespace animaudit::reports
