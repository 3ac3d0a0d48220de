#pragma once

// Tells which folders a search passes over, because git ignores them or a tool writes them.

#include <map>
#include <optional>
#include <set>
#include <string>

#include "runner/git/repository.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

class SkippedFolders {
 public:
  enum class Reason : std::uint8_t { none, written_by_a_tool, ignored_by_git };

  explicit SkippedFolders(const Workspace& workspace) : workspace_(workspace) {}

  /// A folder in which git tracks a file is never skipped. `beside` are the entries of the folder that holds it.
  Reason why(const std::string& folder, const std::vector<io::Entry>& beside);
  /// What the repository ignores. The search has usually asked that already.
  std::vector<std::string> ignored_in(const git::Repository& repository);

 private:
  /// What git says of one repository. Paths are absolute.
  struct Checkout {
    git::Repository repository;
    std::vector<std::string> ignored = repository.ignored();  ///< from its root
    std::set<std::string> ignored_folders = repository.ignored_folders(ignored);
    std::optional<std::set<std::string>> tracked;
  };

  /// Null outside a repository, and without git.
  Checkout* checkout_around(const std::string& absolute_folder);

  const Workspace& workspace_;
  std::map<std::string, std::shared_ptr<Checkout>> by_folder_;
};

/// By the names of its first few thousand files.
bool seems_to_hold_assets(const io::Source& source, const std::string& folder);

}  // namespace animaudit::runner
