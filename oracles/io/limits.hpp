#pragma once

// Bounds the memory and time that a bad file can take.

#include <cstddef>
#include <cstdint>

namespace animaudit::io {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;

/// What a reader may spend on one file. Each is far above real use.
struct Limits {
  std::uint64_t file_bytes = 1024 * mebibyte;
  std::size_t joints = 10'000;
  std::size_t depth = 1'000;
  std::uint64_t joint_poses = 50'000'000;  ///< joints times frames
  std::uint64_t items = 5'000'000;         ///< objects and properties
  std::uint64_t inflation = 200;           ///< times its packed size, for a large member of an archive
};

}  // namespace animaudit::io
