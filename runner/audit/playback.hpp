#pragma once

// Fetches what the HTML page plays.

#include "oracles/io/json_fwd.hpp"
#include "reports/report.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// Reads an audited asset again, with its old side, for the HTML page. So only the assets that fit the page are held,
/// and one at a time.
Json load_playback(const Workspace& workspace, const Workspace* past, const reports::Entry& entry,
                   std::size_t most_floats);
/// The text of a file that a finding is in. Empty if it is gone, or is no text.
std::string load_source(const Workspace& workspace, const std::string& path);

}  // namespace animaudit::runner
