#pragma once

#include "reports/writers.hpp"

// What the formats for code hosts share.
namespace animaudit::reports {

/// From the repository's root. A file in a package has the package's path, since only that is in the repository.
std::string repository_path(const checks::Finding& finding, const Report& report);

/// The message with its clip, frames and place in a package, on one line of at most `most_bytes`.
std::string whole_message(const checks::Finding& finding, std::size_t most_bytes);

/// Says that a format had no room for `count` findings.
std::string left_out_notice(std::size_t count);

}  // namespace animaudit::reports
