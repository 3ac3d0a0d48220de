#pragma once

// Finds the runtime that a package.json brings.

#include "oracles/project/project.hpp"

namespace animaudit::project::npm {

/// As BuildSystem::runtime_at. A React Native package wraps the runtimes of Android and iOS. The Android one is at the
/// version that the app's Gradle properties ask for, or else at that of the installed package.
std::optional<Runtime> runtime_at(const io::Source& source, const Player& player, const std::string& folder,
                                  const std::string& start);

}  // namespace animaudit::project::npm
