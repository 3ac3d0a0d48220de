#pragma once

#include <cstdint>
#include <string_view>

#include "oracles/io/errors.hpp"

namespace animaudit::io {

/// Reads numbers that are packed into bits, lowest first.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes, std::uint64_t first_byte = 0) : bytes_(bytes), next_(8 * first_byte) {}

  /// Throws ReadError past the end, or for more than 32 bits.
  std::uint32_t take(std::size_t count) {
    constexpr std::size_t widest = 32;
    if (count > widest || next_ + count > 8 * bytes_.size())
      throw ReadError(Fault::unreadable, "has packed numbers that are cut short");
    std::uint32_t number = 0;
    for (std::size_t bit = 0; bit < count; ++bit, ++next_)
      number |= ((static_cast<std::uint32_t>(static_cast<unsigned char>(bytes_[next_ / 8])) >> (next_ % 8)) & 1U)
                << bit;
    return number;
  }

 private:
  std::string_view bytes_;
  std::uint64_t next_;
};

}  // namespace animaudit::io
