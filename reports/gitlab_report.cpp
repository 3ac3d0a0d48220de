// The report as GitLab's code quality file.

#include <array>

#include "oracles/io/json.hpp"
#include "reports/ci_places.hpp"
#include "reports/writers.hpp"

namespace animaudit::reports {

std::string write_gitlab(const Report& report, const Style& /*style*/) {
  constexpr std::array<std::string_view, 3> levels{"info", "minor", "major"};
  Json items = Json::array();
  for (const auto& [finding, entry] : report.gravest_first())
    items.push_back({{"description", whole_message(*finding, std::string::npos)},
                     {"check_name", finding->rule},
                     {"fingerprint", finding->fingerprint},
                     {"severity", levels[static_cast<std::size_t>(*finding->severity)]},
                     {"location",
                      {{"path", repository_path(*finding, report)},
                       {"lines", {{"begin", std::max<std::size_t>(finding->line, 1)}}}}}});
  return io::to_text(items);
}

}  // namespace animaudit::reports
