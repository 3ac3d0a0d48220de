#include "reports/ci_places.hpp"

#include <fmt/core.h>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/packages.hpp"

namespace animaudit::reports {

std::string repository_path(const checks::Finding& finding, const Report& report) {
  const auto packaged = split_packaged(finding.path);
  return path::join(report.folder, packaged ? packaged->first : finding.path);
}

std::string whole_message(const checks::Finding& finding, std::size_t most_bytes) {
  const auto packaged = split_packaged(finding.path);
  return unicode::shortened(
      unicode::printable_line((packaged ? packaged->second + ": " : "") + placed_message(finding)), most_bytes);
}

std::string left_out_notice(std::size_t count) {
  return fmt::format("Left out for lack of room: {}, the mildest. The JSON report has them all.",
                     text::count_of(count, "finding"));
}

}  // namespace animaudit::reports
