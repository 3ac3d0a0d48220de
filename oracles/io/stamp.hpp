#pragma once

// What tells a file or folder from what it was, and from another in its place.

#include <cstdint>

namespace animaudit::io {

struct Stamp {
  static constexpr std::int64_t second = 1'000'000'000;

  /// In any way, in nanoseconds since 1970. The system clock of libc++ would drop the last three digits.
  std::int64_t changed = 0;
  std::uint64_t size = 0;
  std::uint64_t inode = 0;  ///< 0 on Windows
};

}  // namespace animaudit::io
