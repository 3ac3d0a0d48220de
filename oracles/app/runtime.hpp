#pragma once

// Finds the rive-android that a framework's own Rive package brings.

#include "oracles/android/gradle.hpp"

namespace animaudit::app {

/// For a React Native app at or above `folder`: what the app's Gradle properties ask for, or else what the
/// installed package does. Nothing if there is no such app. The version is empty if the package is not installed.
std::optional<android::Dependency> find_react_native_runtime(const io::Source& source, const std::string& folder);

}  // namespace animaudit::app
