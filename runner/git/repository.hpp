#pragma once

// Asks git.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "oracles/io/stamp.hpp"

namespace animaudit::runner::git {

struct Difference {
  std::string path;
  bool is_added_or_removed = false;
};

/// A file in git's index.
struct Staged {
  std::string path;
  std::string id;
  /// In the work tree, when git last looked at it. The size is 0 where git does not trust it.
  io::Stamp stamp;
  /// It was left out of a sparse checkout, or git was told not to look at it.
  bool is_unwatched = false;
  /// It is no link and no submodule.
  bool is_regular = false;
  bool is_submodule = false;

  bool has_size(std::uint64_t size) const;
};

struct Index {
  io::Stamp stamp;
  std::vector<Staged> files;
  std::vector<std::string> untracked;  ///< and not ignored

  /// Whether a regular file, which has the stamp `now`, has not been written since git last looked at it.
  bool is_untouched(const Staged& file, const io::Stamp& now) const;
};

struct TreeItem {
  std::uint64_t size = 0;  ///< as stored, so for a file in LFS that of its pointer
  bool is_link = false;
  std::string submodule_commit;  ///< empty for a file
};

/// The repository around a folder, reached through the git program so that its filters run. Paths are
/// from its root. Everything here throws UserError.
class Repository {
 public:
  explicit Repository(std::string folder);
  /// For an absolute folder that has a `.git`. Git is not asked yet, so it may turn out to be no repository.
  static Repository at(std::string root);
  /// Nothing without git, or outside a repository.
  static std::optional<Repository> find(const std::string& folder);

  /// Absolute.
  const std::string& root() const { return root_; }
  /// The commit that a revision names.
  std::string resolve(const std::string& revision) const;
  /// Where HEAD left that revision's history, or the revision itself if a shallow clone cannot tell.
  std::string fork_point(const std::string& revision) const;
  /// Empty before the first commit.
  std::string head() const;
  bool is_sparse() const;
  /// Whether history shows that no file ever had this path. A shallow clone cannot show it.
  bool never_had(const std::string& path) const;
  /// The files that a sparse checkout leaves out.
  std::vector<std::string> left_out() const;
  /// What git ignores, with a folder for all that is in it.
  std::vector<std::string> ignored() const;
  /// Of what it ignores, the folders that a pattern names. These two are absolute.
  std::set<std::string> ignored_folders(const std::vector<std::string>& ignored) const;
  std::set<std::string> tracked() const;
  Index index(bool with_untracked = false) const;
  /// From a commit to the index.
  std::vector<Difference> staged_differences(const std::string& commit) const;
  /// From a commit to the work tree, as git sees it. Without `paths`, for the whole repository.
  std::vector<Difference> seen_differences(const std::string& commit, const std::vector<std::string>& paths = {}) const;
  /// The files that git sees to be other than its index has them, if only by their times.
  std::vector<std::string> unstaged() const;
  /// What each file would be in the index if it were added now.
  std::vector<std::string> hashes_of(const std::vector<std::string>& paths) const;
  std::map<std::string, TreeItem> tree(const std::string& commit) const;
  /// Of each regular file that git knows to be as its index has it.
  std::map<std::string, std::string> object_ids() const;
  /// Writes those files of a commit under `scratch`/tree, as a checkout would, and touches neither index nor work tree.
  void extract(const std::string& commit, const std::vector<std::string>& paths, const std::string& scratch) const;
  void configure(const std::string& key, const std::string& value) const;

 private:
  Repository() = default;

  std::vector<std::string> ask_for_paths(std::vector<std::string> command) const;
  std::vector<Difference> ask_for_differences(std::vector<std::string> command, const std::string& commit,
                                              const std::vector<std::string>& paths) const;
  std::vector<std::string> flags_for_lfs() const;
  std::string ask(std::vector<std::string> arguments, std::vector<std::string> settings = {}) const;

  std::string root_;
  std::string index_;  ///< empty if git was not asked, and then no file counts as untouched
};

}  // namespace animaudit::runner::git
