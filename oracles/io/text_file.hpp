#pragma once

// Reads the scripts, manifests and sources of a project.

#include <string>

#include "oracles/io/source.hpp"

namespace animaudit::io {

/// With a line feed for each carriage return that ends a line alone. No byte changes its place.
std::string with_line_feeds(std::string text);

/// As UTF-8, with line feeds. Throws ReadError, but not for a file that is empty.
std::string read_text_file(const Source& source, const std::string& path);
/// Empty for a file that is missing, or that cannot be read. The source is told of the second.
std::string text_if_any(const Source& source, const std::string& path);
/// The text in a file's first bytes. Empty if it cannot be read.
std::string peek_text(const Source& source, const std::string& path, std::size_t count);

}  // namespace animaudit::io
