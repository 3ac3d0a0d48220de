#pragma once

// Reads the lock file of npm, Yarn, pnpm or Bun, which a workspace keeps at its root.

#include "oracles/project/project.hpp"

namespace animaudit::project::npm {

struct Lock {
  std::string path;
  std::string_view install_command;
};

/// The nearest from `folder` upward.
std::optional<Lock> lock_above(const io::Source& source, const std::string& folder);

/// Nothing unless the lock has the package at exactly one version.
std::optional<Dependency> locked_version(const io::Source& source, const std::string& folder,
                                         const std::string& package);

}  // namespace animaudit::project::npm
