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
};

template <std::string (*Write)(const Report&, const Style&)>
void in_one_piece(const Report& report, const Style& style, const io::Sink& sink) {
  sink(Write(report, style));
}

constexpr auto writers = std::to_array<NamedWriter>({
    {"text", in_one_piece<write_text>},
    {"json", write_json},
    {"tsv", in_one_piece<write_tsv>},
    {"junit", in_one_piece<write_junit>},
    {"sarif", in_one_piece<write_sarif>},
    {"github", in_one_piece<write_github>},
    {"gitlab", in_one_piece<write_gitlab>},
    {"markdown", in_one_piece<write_markdown>},
    {"metrics", in_one_piece<write_metrics>},
    {"html", in_one_piece<write_html>},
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
