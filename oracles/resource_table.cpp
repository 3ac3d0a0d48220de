#include "oracles/resource_table.hpp"

#include <fmt/core.h>

#include <vector>

#include "oracles/io/digest.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit {
namespace {

enum ChunkType : std::uint16_t { string_pool = 1, package_chunk = 0x200, type_chunk = 0x201 };

/// Bytes whose fields read as 0 past the end.
struct Chunk {
  std::string_view bytes;

  std::uint32_t field(std::size_t at, unsigned size) const {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < size && at + i < bytes.size(); ++i)
      value |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    return value;
  }
  std::uint32_t type() const { return field(0, 2); }
  std::size_t header_size() const { return field(2, 2); }
  std::string_view slice(std::size_t at, std::size_t size) const {
    return bytes.substr(std::min(at, bytes.size()), size);
  }
  Chunk chunk_at(std::size_t at) const { return {slice(at, field(at + 4, 4))}; }

  std::vector<Chunk> children() const {
    std::vector<Chunk> all;
    for (std::size_t at = header_size(); chunk_at(at).bytes.size() >= 8; at += all.back().bytes.size())
      all.push_back(chunk_at(at));
    return all;
  }

  /// Of a string pool. Names and paths are short, so a longer string is cut.
  std::string string(std::uint32_t index) const {
    constexpr std::size_t longest = 1024;
    if (type() != string_pool || index >= field(8, 4)) return {};
    std::size_t at = std::size_t{field(20, 4)} + field(header_size() + std::size_t{4} * index, 4);
    if ((field(16, 4) & 0x100U) == 0)
      return unicode::to_plain_utf8("\xFF\xFE" +
                                    std::string(slice(at + 2, std::min(longest, std::size_t{2} * field(at, 2)))));
    at += field(at, 1) < 0x80 ? 1U : 2U;
    const bool is_long = field(at, 1) >= 0x80;
    const std::size_t length = is_long ? ((field(at, 1) & 0x7FU) << 8U) | field(at + 1, 1) : field(at, 1);
    return std::string(slice(at + (is_long ? 2 : 1), std::min(longest, length)));
  }
};

/// Where each entry of a type chunk begins.
std::vector<std::size_t> entry_positions(const Chunk& chunk) {
  const bool is_sparse = (chunk.field(9, 1) & 1U) != 0;
  const bool is_short = !is_sparse && (chunk.field(9, 1) & 2U) != 0;
  const std::size_t width = is_short ? 2 : 4;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0, at = chunk.header_size(); i < chunk.field(12, 4) && at < chunk.bytes.size();
       ++i, at += width) {
    const std::size_t offset = is_sparse ? chunk.field(at + 2, 2) : chunk.field(at, static_cast<unsigned>(width));
    if (!is_sparse && offset == (is_short ? 0xFFFFU : 0xFFFF'FFFFU)) continue;
    positions.push_back(chunk.field(16, 4) + (is_sparse || is_short ? 4 * offset : offset));
  }
  return positions;
}

std::string folder_of(const Chunk& chunk) {
  const std::string_view qualifiers = chunk.slice(24, std::max(chunk.field(20, 4), 4U) - 4);
  const std::size_t last = qualifiers.find_last_not_of('\0');
  return last == std::string_view::npos ? "res/raw"
                                        : "res/raw-" + io::sha256(qualifiers.substr(0, last + 1)).substr(0, 6);
}

void add_package(const Chunk& package, const Chunk& values, std::map<std::string, std::string>& names) {
  constexpr std::uint32_t string_value = 3;
  const Chunk types = package.chunk_at(package.field(268, 4));
  const Chunk keys = package.chunk_at(package.field(276, 4));
  for (const Chunk& chunk : package.children()) {
    if (chunk.type() != type_chunk || types.string(chunk.field(8, 1) - 1) != "raw") continue;
    const std::string folder = folder_of(chunk);
    for (const std::size_t at : entry_positions(chunk)) {
      const bool is_compact = (chunk.field(at + 2, 2) & 8U) != 0;
      const std::size_t value = is_compact ? at : at + chunk.field(at, 2);
      const std::string name = keys.string(is_compact ? chunk.field(at, 2) : chunk.field(at + 4, 4));
      if (chunk.field(value + 3, 1) == string_value && !name.empty() && name != "0_resource_name_obfuscated")
        names.emplace(values.string(chunk.field(value + 4, 4)), fmt::format("{}/{}", folder, name));
    }
  }
}

}  // namespace

std::map<std::string, std::string> raw_resource_names(std::string_view table) {
  std::map<std::string, std::string> names;
  Chunk values;
  for (const Chunk& chunk : Chunk{table}.children()) {
    if (chunk.type() == string_pool) values = chunk;
    if (chunk.type() == package_chunk) add_package(chunk, values, names);
  }
  return names;
}

}  // namespace animaudit
