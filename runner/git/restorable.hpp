#pragma once

// Tells whether git could give a file back as it is now.

#include <mutex>

#include "runner/git/repository.hpp"

namespace animaudit::runner::git {

/// Each file is asked of the repository or submodule that has it. Safe to share between threads.
class Restorable {
 public:
  /// Empty if git could. `path` is absolute.
  std::string why_not(const std::string& path);

 private:
  struct Files {
    std::set<std::string> tracked;
    std::set<std::string> changed;
  };
  /// Null outside a repository.
  const Files* files_around(const std::string& folder);

  std::mutex mutex_;
  std::map<std::string, const Files*> by_folder_;
  std::map<std::string, Files> by_root_;
};

}  // namespace animaudit::runner::git
