#include "repairs/misspelling.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::repairs {
namespace {

std::size_t utf16_length(std::string_view text) {
  constexpr char32_t last_single_unit = 0xFFFF;
  std::size_t units = 0;
  while (!text.empty()) units += unicode::take_code_point(text).value_or(0) > last_single_unit ? 2U : 1U;
  return units;
}

}  // namespace

std::optional<checks::Suggestion> suggestion_for(const checks::Finding& finding, const io::Source& source) {
  constexpr std::string_view question = "; did you mean '";
  const std::size_t start = finding.message.rfind(question);
  if (!finding.rule.ends_with(".reference") || finding.line == 0 || start == std::string::npos ||
      !finding.message.ends_with("'?"))
    return std::nullopt;
  std::string meant = finding.message.substr(start + question.size());
  meant.resize(meant.size() - 2);
  const std::string wrong = finding.subject.substr(finding.subject.rfind('/') + 1);
  if (!text::nearest(wrong, std::span(&meant, 1))) return std::nullopt;

  const std::string code = io::text_if_any(source, finding.path);
  const std::vector<std::string_view> lines = text::split(code, '\n');
  const std::string_view line = finding.line <= lines.size() ? lines[finding.line - 1] : "";
  std::vector<std::size_t> places;
  for (const char quote : {'"', '\'', '`'})
    for (std::size_t at = 0; (at = line.find(quote + wrong + quote, at)) != std::string_view::npos;)
      places.push_back(++at);
  if (places.size() != 1) return std::nullopt;
  const std::size_t column = utf16_length(line.substr(0, places.front())) + 1;
  return checks::Suggestion{column, column + utf16_length(wrong), std::move(meant)};
}

}  // namespace animaudit::repairs
