#pragma once

// Blocks of zeros, in large pages where the system has them.

#include <cstddef>
#include <memory>

namespace animaudit::io {

struct FreeZeroedMemory {
  std::size_t mapped_bytes = 0;  ///< 0 for a block from the allocator
  void operator()(void* memory) const;
};
using ZeroedMemory = std::unique_ptr<void, FreeZeroedMemory>;

/// Throws std::bad_alloc.
ZeroedMemory zeroed_memory(std::size_t bytes);

}  // namespace animaudit::io
