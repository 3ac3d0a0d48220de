#include "oracles/io/compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <bzlib.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zlib.h>
#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "oracles/io/errors.hpp"
#include "oracles/io/zeroed_memory.hpp"

namespace animaudit::io {
namespace {

/// Zlib's state for unpacking gzip or its own format. Zlib keeps its address, so it cannot be copied.
struct GzipStream : z_stream {
  explicit GzipStream(std::string_view packed) : z_stream{} {
    constexpr int with_either_header = 32 + MAX_WBITS;
    if (inflateInit2(this, with_either_header) != Z_OK) throw std::bad_alloc();
    next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    avail_in = static_cast<uInt>(packed.size());
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() { inflateEnd(this); }
};

/// What one call of a library came to.
struct Step {
  std::size_t written = 0;
  bool is_last = false;
  bool is_damaged = false;
};

/// Calls `step(buffer)` until the stream ends. It has been given all the input, so a step that fills no buffer without
/// ending has run out of it.
template <class Stepper>
std::string unpacked_by(std::uint64_t limit, Stepper step) {
  std::string bytes;
  std::array<char, 1U << 16U> buffer{};
  for (Step done; !done.is_last;) {
    done = step(std::span(buffer));
    if (done.is_damaged) throw ReadError(Fault::unreadable, "is damaged: it cannot be unpacked");
    if (done.written == 0 && !done.is_last) throw ReadError(Fault::unreadable, "is cut short");
    bytes.append(buffer.data(), done.written);
    if (bytes.size() > limit) throw ReadError(Fault::limit, fmt::format("inflates past {} bytes", limit));
  }
  return bytes;
}

std::string unpack_zlib(std::string_view packed, std::uint64_t limit) {
  GzipStream stream(packed);
  return unpacked_by(limit, [&](std::span<char> buffer) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = static_cast<uInt>(buffer.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    return Step{buffer.size() - stream.avail_out, status == Z_STREAM_END,
                status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR};
  });
}

std::string unpack_bzip2(std::string_view packed, std::uint64_t limit) {
  bz_stream stream{};
  if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
  const std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> ending(&stream, BZ2_bzDecompressEnd);
  stream.next_in = const_cast<char*>(packed.data());
  stream.avail_in = static_cast<unsigned>(packed.size());
  return unpacked_by(limit, [&](std::span<char> buffer) {
    stream.next_out = buffer.data();
    stream.avail_out = static_cast<unsigned>(buffer.size());
    const int status = BZ2_bzDecompress(&stream);
    return Step{buffer.size() - stream.avail_out, status == BZ_STREAM_END, status < 0};
  });
}

std::string unpack_lzma(std::string_view packed, std::uint64_t limit) {
  constexpr std::uint64_t largest_dictionary = 128U << 20U;
  lzma_stream stream{};
  if (lzma_auto_decoder(&stream, largest_dictionary, 0) != LZMA_OK) throw std::bad_alloc();
  const std::unique_ptr<lzma_stream, decltype(&lzma_end)> ending(&stream, lzma_end);
  stream.next_in = reinterpret_cast<const std::uint8_t*>(packed.data());
  stream.avail_in = packed.size();
  return unpacked_by(limit, [&](std::span<char> buffer) {
    stream.next_out = reinterpret_cast<std::uint8_t*>(buffer.data());
    stream.avail_out = buffer.size();
    const lzma_ret status = lzma_code(&stream, LZMA_RUN);
    return Step{buffer.size() - stream.avail_out, status == LZMA_STREAM_END,
                status != LZMA_OK && status != LZMA_STREAM_END && status != LZMA_BUF_ERROR};
  });
}

std::string unpack_lz4(std::string_view packed, std::uint64_t limit) {
  LZ4F_dctx* context = nullptr;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0) throw std::bad_alloc();
  const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> ending(context,
                                                                                    LZ4F_freeDecompressionContext);
  return unpacked_by(limit, [&](std::span<char> buffer) {
    std::size_t written = buffer.size();
    std::size_t taken = packed.size();
    const std::size_t wanted = LZ4F_decompress(context, buffer.data(), &written, packed.data(), &taken, nullptr);
    packed.remove_prefix(taken);
    return Step{written, wanted == 0, LZ4F_isError(wanted) != 0};
  });
}

struct Packer {
  std::string_view magic;
  std::string (*unpack)(std::string_view packed, std::uint64_t limit);
};

/// Null if it begins as none does.
const Packer* packer_of(std::string_view head) {
  using std::string_view_literals::operator""sv;
  static constexpr auto packers = std::to_array<Packer>({{gzip_magic, unpack_zlib},
                                                         {"x\x01", unpack_zlib},
                                                         {"x^", unpack_zlib},
                                                         {"x\x9C", unpack_zlib},
                                                         {"x\xDA", unpack_zlib},
                                                         {"BZh", unpack_bzip2},
                                                         {"\3757zXZ", unpack_lzma},
                                                         {"]\0\0"sv, unpack_lzma},
                                                         {"\x04\x22\x4D\x18", unpack_lz4}});
  const auto* const found =
      std::find_if(packers.begin(), packers.end(), [&](const Packer& each) { return head.starts_with(each.magic); });
  return found != packers.end() ? found : nullptr;
}

}  // namespace

std::string compress(std::string_view bytes) {
  constexpr int level = 9;
  // Only the part of this that is written costs memory.
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const ZeroedMemory frame = zeroed_memory(room);
  const std::size_t size = ZSTD_compress(frame.get(), room, bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  return {static_cast<const char*>(frame.get()), size};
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

bool is_packed(std::string_view head) { return packer_of(head) != nullptr; }

std::string unpack(std::string_view packed, std::uint64_t limit) {
  if (!is_packed(packed)) throw ReadError(Fault::unreadable, "is damaged: it is not packed in any known way");
  return packer_of(packed)->unpack(packed, limit);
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
