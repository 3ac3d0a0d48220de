#pragma once

// An app or a package for Apple's systems.

#include "oracles/project/project.hpp"

namespace animaudit::project::xcode {

inline constexpr Platform ios{.id = "ios", .name = "iOS", .code_family = "swift"};

extern const BuildSystem build_system;

/// Whether CocoaPods, Carthage or Xcode fills a folder with other people's code. Some teams commit it.
bool is_installed(const io::Source& source, const std::string& folder);

/// Why none of the Xcode projects among the files of `project` ships `file`. Empty if one does, or if that cannot be
/// told.
std::string why_not_in_resources(const io::Source& source, const Project& project, const std::string& file);

}  // namespace animaudit::project::xcode
