#pragma once

// Reads the scripts, manifests and sources of a project.

#include <string>

#include "oracles/io/source.hpp"

namespace animaudit::io {

/// As UTF-8. Throws ReadError, but not for a file that is empty.
std::string read_text_file(const Source& source, const std::string& path);
/// Empty for a file that is missing or cannot be read.
std::string text_if_any(const Source& source, const std::string& path);

}  // namespace animaudit::io
