#pragma once

// A git commit as a source of files.

#include <mutex>

#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "runner/git/changes.hpp"

namespace animaudit::runner::git {

/// The files as a commit had them. Those that have not changed since are read from the work tree, and the rest are
/// checked out into a temporary folder, through the filters, when they are first needed.
class Revision final : public io::Source {
 public:
  /// A name that ends in "..." stands for the commit at which HEAD forked from it. Throws UserError.
  Revision(const std::string& name, const std::string& repository);

  const std::string& commit() const { return commit_; }
  const Changes& changes() const { return changes_; }
  /// Checks out the changed assets under `roots` in one go, since LFS then downloads them together.
  void prefetch(const std::vector<std::string>& roots) const;

  io::Entry stat(const std::string& path) const override;
  std::vector<io::Entry> list(const std::string& folder) const override;
  std::unique_ptr<io::Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override {
    return path::join(repository_.root(), place_of(path));
  }

 private:
  std::string as_written(const std::string& path) const {
    return path::relative(path::join(working_directory_, path), repository_.root());
  }
  /// The one that holds a place, at the commit that ours names. Null if there is none, or it is not checked out.
  const Revision* submodule_of(const std::string& place) const;
  /// From the repository's root, with the commit's links followed.
  std::string place_of(const std::string& path) const;
  bool is_folder(const std::string& place) const;
  /// Where on the disk a file of the commit can be read.
  std::string file_of(const std::string& place) const;

  io::DiskSource disk_;
  std::string working_directory_ = disk_.identity(".");
  Repository repository_;
  std::string commit_;
  Changes changes_;
  std::map<std::string, TreeItem> tree_;
  io::TemporaryFolder scratch_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> extracted_;
  mutable std::map<std::string, std::unique_ptr<Revision>> submodules_;
};

}  // namespace animaudit::runner::git
