#pragma once

// Tells whether a path has changed.

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "oracles/io/source.hpp"
#include "runner/git/comparison.hpp"

namespace animaudit::runner::git {

/// What git says for `--since`. Making one throws UserError.
struct Since {
  /// Files that are in the listings of a search from `folder`, which is absolute, are not looked at again.
  Since(const Comparison& comparison, const std::string& folder, const io::ListingCache& listings);

  Repository repository;
  std::vector<Repository> with_submodules;
  std::string commit;
  std::vector<Difference> differences;
};

/// The files that differ from a commit, or that a hook named. Paths are as `files` has them.
class Changes {
 public:
  /// None yet.
  explicit Changes(const io::Source& files) : files_(files) {}
  Changes(const io::Source& files, const Repository& repository, const std::vector<Difference>& differences);
  /// Also takes what was removed since HEAD. Throws UserError for a path that never existed.
  Changes(const io::Source& files, const std::vector<std::string>& named);

  void add(const std::string& path, bool is_added_or_removed);
  const std::set<std::string>& paths() const { return paths_; }

  /// Whether that very file, or the submodule that holds it, changed. What git cannot see counts as changed.
  bool has(const std::string& path) const;
  /// Also whether anything in it did, or its package, or what it links to.
  bool touch(const std::string& path) const;
  /// The same, for a file that is known to have no link on its path.
  bool touch_real(const std::string& path) const;
  /// The same, for what git can see. A file outside the repository counts as unchanged.
  bool reach(const std::string& path) const;
  /// Whether a result that was made from these may now be another.
  bool touch(const io::Observations& observed) const;

 private:
  struct RealFolders {
    std::mutex mutex;
    std::map<std::string, std::string> by_path;
  };

  bool has_absolute(std::string path) const;
  bool has_or_cannot_see(const std::string& absolute) const;
  /// Resolving each of many thousands of paths is slow, so their folders are resolved once.
  std::string real_path_of(const std::string& absolute) const;

  const io::Source& files_;
  std::string working_directory_ = files_.identity(".");
  std::string root_;  ///< empty without a repository
  std::set<std::string> paths_;
  std::set<std::string> absolute_;
  std::set<std::string> added_or_removed_;  ///< absolute
  std::shared_ptr<RealFolders> real_folders_ = std::make_shared<RealFolders>();
};

}  // namespace animaudit::runner::git
