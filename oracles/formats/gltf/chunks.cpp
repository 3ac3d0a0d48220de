#include "oracles/formats/gltf/chunks.hpp"

#include <fmt/core.h>

#include "oracles/formats/gltf/buffers.hpp"

namespace animaudit::gltf {

Chunks chunks_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes};
  const auto word = [&](std::size_t at) {
    if (at + 4 > bytes.size()) throw DataError("the GLB ends inside a header", faults::syntax);
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::size_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    return value;
  };
  if (word(4) != 2) throw DataError(fmt::format("the GLB has version {}, and only 2 is read", word(4)), faults::syntax);
  if (word(8) > bytes.size())
    throw DataError(fmt::format("the GLB is cut short: it declares {} bytes, and has {}", word(8), bytes.size()),
                    faults::syntax);
  bytes = bytes.substr(0, word(8));
  Chunks chunks;
  for (std::size_t at = 12; at < bytes.size(); at += 8 + word(at)) {
    if (at + 8 + word(at) > bytes.size())
      throw DataError(fmt::format("the chunk at byte {} runs past the end of the GLB", at), faults::syntax);
    if (at == 12 && bytes.substr(at + 4, 4) == "JSON") {
      chunks.json = bytes.substr(at + 8, word(at));
    } else if (chunks.binary.empty() && bytes.substr(at + 4, 3) == "BIN") {
      chunks.binary = bytes.substr(at + 8, word(at));
    } else {
      chunks.others.push_back(bytes.substr(at + 4, 4 + word(at)));
    }
  }
  if (chunks.json.empty()) throw DataError("the GLB does not begin with a JSON chunk", faults::syntax);
  chunks.json = chunks.json.substr(0, chunks.json.find_last_not_of('\0') + 1);
  return chunks;
}

}  // namespace animaudit::gltf
