#pragma once

// Finds the version of a library in Gradle files.

#include <optional>
#include <string>

#include "oracles/io/source.hpp"

namespace animaudit::android {

struct Dependency {
  std::string version;  ///< as Gradle would get it, such as "9.13.10" or "9.+"; empty if it cannot be worked out
  std::string path;
  std::string fault;  ///< why `path` cannot be read, if that is why there is no version
};

struct Artifact {
  std::string group;
  std::string name;
};

inline Artifact rive_android() { return {"app.rive", "rive-android"}; }

/// From the nearest build script above `folder` that names it, else a version catalog.
std::optional<Dependency> find_above(const io::Source& source, const std::string& folder, const Artifact& artifact);
/// From the script of any module of the project at `root`. A file may lie in a library module, while the app beside it
/// names the runtime.
std::optional<Dependency> find_in_modules(const io::Source& source, const std::string& root, const Artifact& artifact);
/// Of what those two found: the first, unless it is a fault and the second has a version.
std::optional<Dependency> better_of(std::optional<Dependency> above, std::optional<Dependency> beside);
/// As the app that `folder` belongs to has it, by both searches. Nothing is executed.
std::optional<Dependency> find_dependency(const io::Source& source, const std::string& folder,
                                          const Artifact& artifact);

}  // namespace animaudit::android
