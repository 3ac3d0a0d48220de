#pragma once

// A command's workspace: the real files, seen from the working directory.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// What an audit tells goes to standard error.
class DiskWorkspace final : public Workspace {
 public:
  /// Throws UserError.
  explicit DiskWorkspace(Request request, const CharacterOptions& character = {});

  /// Turns drawing on if the request or the configuration asks for it. Throws UserError if there is no browser.
  void open_studio();
  /// Throws UserError if --motion was given, and no asset that was read could play it. Says so if --betas shaped
  /// nothing.
  void require_character_options_used() const;
};

}  // namespace animaudit::runner
