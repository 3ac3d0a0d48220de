#pragma once

// Finds the version of a library in Gradle's files. Nothing is executed.

#include "oracles/project/project.hpp"

namespace animaudit::project::gradle {

/// As the app that `folder` belongs to has it: from the nearest build script above it that names `coordinates`
/// ("group:name"), else from a version catalog, else from another module of the build.
std::optional<Dependency> find_dependency(io::Memo& memo, const std::string& folder, std::string_view coordinates);

/// The value of a key in the text of a `.properties` file.
std::optional<std::string> property_in(std::string_view properties, std::string_view key);

}  // namespace animaudit::project::gradle
