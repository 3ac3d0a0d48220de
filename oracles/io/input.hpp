#pragma once

// Opens a file for a parser, within the limits.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::io {

/// A file opened for a parser, which then never meets an empty file, a Git LFS pointer, a pipe or too many bytes.
class Input final : public Stream {
 public:
  /// Throws ReadError.
  Input(const Source& source, const std::string& path, const Limits& limits);

  /// The size when it was opened; a file can change while it is read.
  std::uint64_t size() const { return size_; }
  std::size_t read(std::span<char> buffer) override;

 private:
  std::unique_ptr<Stream> stream_;
  std::string head_;
  std::uint64_t size_ = 0;
  std::uint64_t limit_;
  std::uint64_t delivered_ = 0;
};

/// What is left of a stream. `expected_size` only saves reallocation.
std::string read_all(Stream& stream, std::uint64_t expected_size = 0);
/// A whole file, through Input.
std::string read_file(const Source& source, const std::string& path, const Limits& limits = {});
/// Whether a file that begins so is a Git LFS pointer.
bool is_lfs_pointer(std::string_view text);

/// The first bytes of a regular file, or nothing if it cannot be read.
std::string peek(const Source& source, const std::string& path, std::size_t count);

}  // namespace animaudit::io
