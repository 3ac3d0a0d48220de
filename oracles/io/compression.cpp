#include "oracles/io/compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>

#include "oracles/io/errors.hpp"

namespace animaudit::io {

std::string compress(std::string_view bytes) {
  constexpr int level = 9;
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

std::string decompress(std::string_view frame, std::uint64_t limit) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_inBuffer input{frame.data(), frame.size(), 0};
  std::string bytes;
  for (std::size_t pending = 1; pending != 0;) {
    const std::size_t filled = bytes.size();
    bytes.resize(filled + ZSTD_DStreamOutSize());
    ZSTD_outBuffer output{bytes.data(), bytes.size(), filled};
    pending = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(pending) != 0)
      throw ReadError(Fault::unreadable, fmt::format("is damaged: {}", ZSTD_getErrorName(pending)));
    if (pending != 0 && output.pos == filled && input.pos == input.size)
      throw ReadError(Fault::unreadable, "is cut short");
    bytes.resize(output.pos);
    if (bytes.size() > limit) throw ReadError(Fault::limit, fmt::format("inflates past {} bytes", limit));
  }
  return bytes;
}

}  // namespace animaudit::io
