#pragma once

// Splits the header of a BVH file into words.

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "oracles/formats/bvh/document.hpp"
#include "oracles/io/lines.hpp"

namespace animaudit::bvh {

/// Ends the parse; the reader turns it into a SyntaxError.
class Malformed : public std::runtime_error {
 public:
  Malformed(const std::string& message, std::size_t at_line) : std::runtime_error(message), line(at_line) {}
  std::size_t line;
};

/// A number in any spelling that BVH writers use. Notes a Fortran exponent in `document`.
std::optional<double> parse_value(std::string_view token, std::size_t line, Document& document);
/// A clause on what is wrong with `token` and would not show when it is printed, or nothing.
std::string_view unseen_cause(std::string_view token);
/// Says why `token` is no number, naming a decimal comma where that is the cause.
[[noreturn]] void refuse_value(std::string_view token, std::string_view what, std::size_t line);

/// The words of the header, across lines. Braces and colons are words of their own.
class Tokens {
 public:
  explicit Tokens(io::LineReader& lines) : lines_(lines) {}

  /// Empty at the end of the file. Valid until a later line is read.
  std::string_view peek() {
    if (next_.empty()) next_ = find_next();
    return next_;
  }
  std::string_view take();
  /// The rest of the line, up to an opening brace.
  std::string_view take_name();
  std::string_view take_rest_of_line();
  std::size_t line() const { return lines_.line_number(); }

 private:
  std::string_view find_next();

  io::LineReader& lines_;
  std::string_view rest_;
  std::string_view next_;  ///< the start of `rest_`, once it has been looked at
};

}  // namespace animaudit::bvh
