#pragma once

// `animaudit inspect FOLDER`: a table of a set of clips.

#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// Whether the path is a folder of assets, and not one asset that is a folder.
bool is_set_of_assets(const Workspace& workspace, const std::string& path);

int inspect_folder(const Workspace& workspace, const std::string& folder, bool as_json);

}  // namespace animaudit::runner
