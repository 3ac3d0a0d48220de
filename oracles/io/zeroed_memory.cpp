#include "oracles/io/zeroed_memory.hpp"

#include <cstdlib>
#include <new>

#include "oracles/io/platform.hpp"

namespace animaudit::io {

void FreeZeroedMemory::operator()(void* memory) const {
  if (mapped_bytes > 0) return platform::unmap_pages(memory, mapped_bytes);
  std::free(memory);
}

ZeroedMemory zeroed_memory(std::size_t bytes) {
  // Faulting in a long clip by small pages costs as much as its kinematics, and an allocator that clears a block has
  // done so before large ones can be asked for.
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  if (bytes >= 2 * large_page) {
    const std::size_t whole_pages = (bytes + large_page - 1) / large_page * large_page;
    if (void* pages = platform::map_large_pages(whole_pages)) return {pages, {whole_pages}};
  }
  ZeroedMemory block(std::calloc(bytes, 1));
  if (!block) throw std::bad_alloc();
  return block;
}

}  // namespace animaudit::io
