#pragma once

// Compresses what we store, and unpacks gzip.

#include <cstdint>
#include <string>
#include <string_view>

namespace animaudit::io {

/// One Zstandard frame.
std::string compress(std::string_view bytes);
/// Throws ReadError on damage, or when the result would pass `limit` bytes.
std::string decompress(std::string_view frame, std::uint64_t limit);
/// The same for a gzip file.
std::string gunzip(std::string_view packed, std::uint64_t limit);

}  // namespace animaudit::io
