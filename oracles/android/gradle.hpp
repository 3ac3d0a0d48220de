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

/// As the app that `folder` belongs to has it: from the nearest build script that names it, else a version catalog,
/// else another module's script. Nothing is executed.
std::optional<Dependency> find_dependency(const io::Source& source, const std::string& folder,
                                          const Artifact& artifact);
std::optional<Dependency> find_rive_android(const io::Source& source, const std::string& folder);

}  // namespace animaudit::android
