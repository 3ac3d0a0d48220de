#pragma once

// Compares two files, folders or packages, or the project with a git revision.

#include "reports/report.hpp"
#include "runner/git/revision.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// The old side of a diff against git: the same settings over the files of a revision.
struct Past {
  /// Throws UserError.
  explicit Past(const Workspace& now);

  git::Revision revision;
  Workspace workspace;
};

/// `past` is null unless the request has `against`. Throws UserError if it cannot run, or would compare nothing.
reports::Report run_diff(const Workspace& workspace, const Past* past);

}  // namespace animaudit::runner
