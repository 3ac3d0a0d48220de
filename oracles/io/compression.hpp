#pragma once

// Compresses what we store, and unpacks what others do.

#include <cstdint>
#include <string>
#include <string_view>

namespace animaudit::io {

/// One Zstandard frame.
std::string compress(std::string_view bytes);
/// Throws ReadError on damage, or when the result would pass `limit` bytes.
std::string decompress(std::string_view frame, std::uint64_t limit);
/// Whether it begins as gzip, zlib, bzip2, xz, LZMA or LZ4 does.
bool is_packed(std::string_view head);
/// Unpacks any of those, and throws as `decompress` does.
std::string unpack(std::string_view packed, std::uint64_t limit);
/// As much of a gzip file's first `count` bytes as can be unpacked, even if it is cut short or damaged.
std::string gunzip_start(std::string_view packed, std::size_t count);

inline constexpr std::string_view gzip_magic = "\x1F\x8B";

}  // namespace animaudit::io
