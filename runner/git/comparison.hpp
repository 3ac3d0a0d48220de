#pragma once

// Finds how the work tree differs from a commit.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/git/repository.hpp"

namespace animaudit::runner::git {

/// Making one asks git, which can be done while a search looks at the files. Everything here throws UserError.
class Comparison {
 public:
  /// The stamp of a file that was looked at already, by its path from the repository's root.
  using KnownStamp = std::function<std::optional<io::Stamp>(std::string_view path)>;

  Comparison(Repository repository, std::string commit);

  const Repository& repository() const { return repository_; }
  const std::string& commit() const { return commit_; }
  /// Its own and those of its submodules, however deep.
  std::vector<Repository> repositories() const;
  /// Untracked files included. A submodule stands for all that differs in it.
  std::vector<Difference> differences(const KnownStamp& known = nullptr) const;

 private:
  using Files = std::vector<const Staged*>;

  void add_submodule(const Staged& link);
  Files touched_files(const KnownStamp& known) const;
  std::vector<Difference> tracked_differences(const Files& touched) const;
  std::vector<std::string> edits_that_git_misses(const Files& touched, const std::vector<Difference>& known) const;

  Repository repository_;
  std::string commit_;
  Index index_;
  std::vector<Difference> staged_;
  /// Those that are at the commit in the index. Git overlooks in them what it overlooks here, and more.
  std::vector<Comparison> submodules_;
  std::vector<std::string> moved_submodules_;
};

}  // namespace animaudit::runner::git
