#pragma once

// LEB128: seven bits a byte, low group first, the top bit meaning "more".

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace animaudit::io {

inline void append_varint(std::string& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  bytes += static_cast<char>(value);
}

/// Takes one number off the front; nothing if the bytes end inside it or it runs past ten bytes.
inline std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

/// Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ..., so that small numbers of either sign stay short.
constexpr std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1U) ^ (value < 0 ? ~std::uint64_t{0} : 0);
}
constexpr std::int64_t unzigzag(std::uint64_t code) {
  return static_cast<std::int64_t>((code >> 1U) ^ (0 - (code & 1U)));
}

/// A block goes after its length.
inline void append_block(std::string& bulk, std::string_view block) {
  append_varint(bulk, block.size());
  bulk += block;
}

inline std::string_view take_block(std::string_view& bulk) {
  const std::uint64_t size = take_varint(bulk).value_or(UINT64_MAX);
  if (size > bulk.size()) throw std::runtime_error("its poses are cut short");
  bulk.remove_prefix(size);
  return {bulk.data() - size, size};
}

}  // namespace animaudit::io
