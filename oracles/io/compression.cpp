#include "oracles/io/compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <zlib.h>
#include <array>
#include <memory>

#include "oracles/io/errors.hpp"

namespace animaudit::io {
namespace {

/// Zlib's state for unpacking gzip. Zlib keeps its address, so it cannot be copied.
struct GzipStream : z_stream {
  explicit GzipStream(std::string_view packed) : z_stream{} {
    constexpr int with_gzip_header = 16 + MAX_WBITS;
    if (inflateInit2(this, with_gzip_header) != Z_OK) throw std::bad_alloc();
    next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    avail_in = static_cast<uInt>(packed.size());
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() { inflateEnd(this); }
};

}  // namespace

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

std::string gunzip(std::string_view packed, std::uint64_t limit) {
  GzipStream stream(packed);
  std::string bytes;
  std::array<char, 1U << 16U> chunk{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw ReadError(Fault::unreadable, "is cut short");
    if (status != Z_OK && status != Z_STREAM_END)
      throw ReadError(Fault::unreadable,
                      fmt::format("is damaged: {}", stream.msg != nullptr ? stream.msg : zError(status)));
    bytes.append(chunk.data(), chunk.size() - stream.avail_out);
    if (bytes.size() > limit) throw ReadError(Fault::limit, fmt::format("inflates past {} bytes", limit));
  }
  return bytes;
}

std::string gunzip_start(std::string_view packed, std::size_t count) {
  constexpr std::size_t best_ratio = 1032;
  GzipStream stream(packed);
  std::string bytes(std::min(count, best_ratio * packed.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  inflate(&stream, Z_SYNC_FLUSH);
  bytes.resize(stream.total_out);
  return bytes;
}

}  // namespace animaudit::io
