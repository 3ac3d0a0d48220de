#pragma once

// A web or React Native project.

#include "oracles/project/project.hpp"

namespace animaudit::project::npm {

inline constexpr Platform web{.id = "web", .name = "web", .code_family = "script"};
inline constexpr Platform react_native{
    .id = "react-native", .name = "React Native", .code_family = "script", .has_native_parts = true};

/// A package.json with only a name or a type is a part of the package around it: it gives an import a shorter path.
bool is_package(const io::Source& source, const std::string& folder);

extern const BuildSystem build_system;

}  // namespace animaudit::project::npm
