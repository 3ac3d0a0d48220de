#pragma once

// Reads the names of resources in a built package.

#include <map>
#include <string>
#include <string_view>

namespace animaudit {

/// From a `resources.arsc`: for the path of each raw resource in the package, the path that it had before the build
/// shortened it, without an extension. A qualified folder is told apart by a digest. Damage ends the reading early.
std::map<std::string, std::string> raw_resource_names(std::string_view table);

}  // namespace animaudit
