#pragma once

// SHA-256 of bytes, files and folders.

#include <string>
#include <string_view>

#include "oracles/io/source.hpp"

namespace animaudit::io {

/// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);
/// The first 12 of them, for a person to compare.
inline std::string short_digest(std::string_view bytes) { return sha256(bytes).substr(0, 12); }
/// What stands in for some bytes among values that a message may quote.
inline std::string digest_in_words(std::string_view bytes) { return "digest " + short_digest(bytes); }

/// Of a file. For a folder, that of the list of its files with their digests, as `sha256sum` prints it. Throws
/// ReadError.
std::string sha256_of(const Source& source, const std::string& path);
/// Of a file, and the same however git checks it out: in a text, CRLF counts as LF. Throws ReadError.
std::string sha256_of_any_checkout(const Source& source, const std::string& path);

}  // namespace animaudit::io
