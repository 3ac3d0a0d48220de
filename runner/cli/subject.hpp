#pragma once

// The one asset that a command was given, read whatever its damage.

#include <memory>
#include <string>
#include <vector>

#include "oracles/io/json_fwd.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/workspace/auditor.hpp"

namespace animaudit::runner {

struct Subject {
  /// Takes the request's first path. With `exact`, keeps what a writer needs. Throws UserError.
  Subject(const Request& request, const CharacterOptions& character, bool exact);

  /// Damage goes to standard error, so that what could be read is never taken for the whole.
  void warn() const;
  /// How the command's JSON begins.
  Json head() const;

  DiskWorkspace workspace;
  std::string path;
  Auditor auditor;
  const Format* format = nullptr;
  std::unique_ptr<LoadedFile> file;
  std::vector<checks::Finding> damage;
};

/// Each one's rule, message and line.
Json brief_findings(const std::vector<checks::Finding>& findings);

}  // namespace animaudit::runner
