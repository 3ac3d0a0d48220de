#pragma once

// The assets as they were: in their goldens, in a commit, or on the old side of a diff.

#include <functional>

#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

struct History {
  using Visit = std::function<void(const Views&)>;

  std::string name;                  ///< for messages, after "since"
  std::vector<std::string> removed;  ///< the paths of what is gone, which need not all be assets
  /// Shows what the asset at a path was. It shows nothing if that is not known, or is known to be what it is now.
  std::function<void(const std::string& path, const Visit& visit)> read;
  /// Whether nothing was shown of a path because it has not changed. May be empty.
  std::function<bool(const std::string& path)> is_unchanged;
  std::string old_root;  ///< where an old side lies on the disk, and so is no part of the project
};

/// The arguments outlive the result.
History history_of_goldens(const Workspace& workspace, const GoldenStore& goldens, std::vector<std::string> orphans);
/// Shows the asset at a path of a workspace, if there is one.
void read_asset(const Workspace& workspace, const std::string& path, const History::Visit& visit);

}  // namespace animaudit::runner
