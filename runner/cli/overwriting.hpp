#pragma once

// Tells whether writing a file would destroy an asset that is no input of the run.

#include <string>

#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// By its content. It may also be a buffer or an image that an asset in its folder, or the one above, names.
bool is_asset_or_part_of_one(const Workspace& workspace, const std::string& path);

}  // namespace animaudit::runner
