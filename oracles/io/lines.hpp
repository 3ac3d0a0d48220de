#pragma once

// Reads a text file line by line.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oracles/io/source.hpp"

namespace animaudit::io {

/// Hands out a text file line by line through a small buffer, so that a large file is never in memory whole.
/// Lines end in LF, CRLF or CR. UTF-16 is converted and a byte-order mark is dropped.
class LineReader {
 public:
  /// `size` is the stream's, where it is known, so that a small file gets a small buffer.
  explicit LineReader(Stream& stream, std::uint64_t size = UINT64_MAX);

  /// The next line without its ending, valid until the next call.
  std::optional<std::string_view> next();
  /// The text that comes next, as far as the buffer has it. It may end within a line, and is valid until `next`.
  std::string_view ahead() const { return pending_; }
  /// Passes over so many bytes of that, which are so many whole lines.
  void skip(std::size_t bytes, std::size_t lines);
  /// Of the line last handed out, from 1.
  std::size_t line_number() const { return line_number_; }

  bool was_utf16() const { return was_utf16_; }
  bool had_utf8_mark() const { return had_utf8_mark_; }
  bool had_bare_cr() const { return had_bare_cr_; }

 private:
  void refill();

  Stream& stream_;
  std::string buffer_;
  std::string_view pending_;
  std::size_t next_lf_ =
      0;  ///< in `pending_`, or its size; remembered so that CR-only text is not searched again and again
  std::size_t line_number_ = 0;
  bool at_end_ = false;
  bool was_utf16_ = false;
  bool had_utf8_mark_ = false;
  bool had_bare_cr_ = false;
};

}  // namespace animaudit::io
