#pragma once

// A command's workspace: the real files, seen from the working directory.

#include "runner/audit/workspace.hpp"
#include "runner/cli/shared_options.hpp"

namespace animaudit::runner {

/// What an audit tells goes to standard error.
class DiskWorkspace final : public Workspace {
 public:
  /// Throws UserError.
  explicit DiskWorkspace(Request request, const CharacterOptions& character = {});
};

}  // namespace animaudit::runner
