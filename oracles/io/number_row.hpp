#pragma once

// Parses rows of numbers quickly.

#include <string>
#include <string_view>
#include <vector>

namespace animaudit::io {

/// Reads lines of numbers that white space separates, with vector instructions, to the same bits as fast_float.
class NumberRowReader {
 public:
  /// Appends to `values`, and returns the rest of the line: from the first word that fast_float does not take whole, or
  /// all of it on a processor without such instructions.
  std::string_view read(std::string_view line, std::vector<double>& values);

 private:
  std::string padded_;
};

}  // namespace animaudit::io
