// The report as GitHub Actions' annotations.

#include <fmt/core.h>

#include <array>

#include "checks/registry.hpp"
#include "oracles/io/unicode.hpp"
#include "reports/ci_places.hpp"
#include "reports/console.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {
namespace {

constexpr std::size_t longest_annotation = 1'200;  // of 4,096 characters, should each need three

std::string command_escaped(std::string_view text, std::string_view reserved) {
  std::string out;
  for (const char c : text)
    out += reserved.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", c);
  return out;
}

}  // namespace

std::string write_github(const Report& report, const Style& /*style*/) {
  constexpr std::array<std::string_view, 3> commands{"notice", "warning", "error"};
  // A step shows ten of each level, and one notice is kept for the count of the rest.
  std::array<std::size_t, 3> room{9, 10, 10};
  std::size_t left_out = 0;
  std::string out;
  for (const auto& [finding, entry] : report.gravest_first()) {
    const auto level = static_cast<std::size_t>(*finding->severity);
    if (room[level] == 0) {
      ++left_out;
      continue;
    }
    --room[level];
    const std::string message = fmt::format("{}\n{}", console_line(whole_message(*finding, longest_annotation)),
                                            checks::find_rule(finding->rule)->fix);
    out += fmt::format("::{} file={},line={},title={}::{}\n", commands[level],
                       command_escaped(unicode::printable(repository_path(*finding, report)), "%\r\n:,"),
                       std::max<std::size_t>(finding->line, 1), finding->rule, command_escaped(message, "%\r\n"));
  }
  if (left_out > 0) out += fmt::format("::notice title=animaudit::{}\n", left_out_notice(left_out));
  return out + console_line(fmt::format("{} {}", report.summary().passed ? "Passed." : "Failed.", tally_of(report))) +
         '\n';
}

}  // namespace animaudit::reports
