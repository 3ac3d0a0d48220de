#pragma once

// `animaudit check`: audits files, folders and packages.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct CheckOptions {
  Request request;
  OutputOptions output;
  CharacterOptions character;
  /// The paths are the list of changed files.
  bool changed = false;
};

int check(const CheckOptions& options);

}  // namespace animaudit::runner
