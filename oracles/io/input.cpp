#include "oracles/io/input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::io {
namespace {

constexpr std::size_t longest_pointer = 1024;
constexpr std::uint64_t harmless_inflation = 16 * mebibyte;

void refuse_placeholder(const std::string& bytes) {
  const std::string content = unicode::to_plain_utf8(bytes);
  if (text::trim(content).empty()) throw ReadError(Fault::empty, bytes.empty() ? "is empty" : "holds only white space");
  if (is_lfs_pointer(content))
    throw ReadError(Fault::lfs_pointer, "is a Git LFS pointer: the content was not downloaded; run `git lfs pull`");
}

[[noreturn]] void refuse_size(std::uint64_t size, std::uint64_t limit) {
  throw ReadError(Fault::limit, fmt::format("is {} bytes long (limit {})", size, limit));
}

std::string read_up_to(Stream& stream, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(stream.read(bytes));
  return bytes;
}

}  // namespace

bool is_lfs_pointer(std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const auto names = [&](std::string_view word) { return first_line.find(word) != std::string_view::npos; };
  return first_line.starts_with("version http") && (names("git-lfs") || names("hawser") || names("git-media")) &&
         text.find("oid sha256:") != std::string_view::npos;
}

Input::Input(const Source& source, const std::string& path, const Limits& limits) : limit_(limits.file_bytes) {
  const Entry entry = source.stat(path);
  if (entry.type == EntryType::missing) throw ReadError(Fault::unreadable, "does not exist");
  if (entry.type == EntryType::folder) throw ReadError(Fault::unreadable, "is a folder, not a file");
  if (entry.type == EntryType::other)
    throw ReadError(Fault::unreadable, entry.is_link ? "is a link that leads to no file" : "is not a regular file");
  size_ = entry.size;
  if (size_ > limit_) refuse_size(size_, limit_);
  if (entry.packed_size && size_ > harmless_inflation && size_ / limits.inflation > *entry.packed_size)
    throw ReadError(Fault::limit, fmt::format("inflates from {} to {} bytes (limit {} times)", *entry.packed_size,
                                              size_, limits.inflation));
  stream_ = source.open(path);
  head_ = read_up_to(*stream_, longest_pointer);
  if (head_.size() < longest_pointer) refuse_placeholder(head_);
}

std::size_t Input::read(std::span<char> buffer) {
  std::size_t count = delivered_ < head_.size() ? head_.copy(buffer.data(), buffer.size(), delivered_) : 0;
  if (count < buffer.size()) count += stream_->read(buffer.subspan(count));
  delivered_ += count;
  if (delivered_ > limit_) refuse_size(delivered_, limit_);
  return count;
}

std::string read_all(Stream& stream, std::uint64_t expected_size) {
  // A size from an archive's directory is only a claim. A large one is believed once a part of it has been read, and
  // that part is kept small, since it must then be copied.
  constexpr std::uint64_t always_trusted = 16 * mebibyte;
  constexpr std::uint64_t furthest_trusted = 16;  // times what has been read
  const std::uint64_t first_part =
      expected_size <= always_trusted ? expected_size : std::min(expected_size / furthest_trusted, always_trusted);
  std::string bytes(first_part + 1, '\0');
  std::size_t filled = 0;
  while ((filled += stream.read(std::span(bytes).subspan(filled))) == bytes.size()) {
    bytes.resize(filled <= expected_size ? std::min(expected_size, furthest_trusted * filled) + 1
                                         : filled + std::max<std::size_t>(filled / 2, 4096));
  }
  bytes.resize(filled);
  return bytes;
}

std::string read_file(const Source& source, const std::string& path, const Limits& limits) {
  Input input(source, path, limits);
  return read_all(input, input.size());
}

std::string peek(const Source& source, const std::string& path, std::size_t count) {
  if (source.stat(path).type != EntryType::file) return {};
  try {
    return read_up_to(*source.open(path), count);
  } catch (const ReadError&) {
    return {};
  }
}

}  // namespace animaudit::io
