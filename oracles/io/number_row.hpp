#pragma once

// Parses rows of numbers quickly.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::io {

/// A line feed or a carriage return.
struct LineBreak {
  std::size_t offset = 0;
  std::size_t words_before = 0;
};

/// Reads lines of numbers that white space separates, with vector instructions, to the same bits as fast_float.
class NumberRowReader {
 public:
  struct Rows {
    std::size_t count = 0;
    std::size_t bytes = 0;
  };

  /// Appends to `values`, and returns the rest of the text: from the first word that fast_float does not take whole, or
  /// all of it on a processor without such instructions.
  std::string_view read(std::string_view text, std::vector<double>& values);
  /// Appends the lines with which `text` begins, for as long as each has just `width` numbers and ends in LF or CRLF.
  /// Many short lines are quicker to read in this way than one by one.
  Rows read_rows(std::string_view text, std::size_t width, std::vector<double>& values);

 private:
  std::string padded_;
  std::vector<LineBreak> breaks_;
};

}  // namespace animaudit::io
