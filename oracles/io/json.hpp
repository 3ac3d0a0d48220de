#pragma once

// Parses JSON, and writes it the same way every time.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "oracles/io/json_fwd.hpp"
#include "oracles/io/sink.hpp"

namespace animaudit::io {

inline constexpr std::size_t deepest_json = 200;

/// Indented, with short arrays and objects on one line, names made printable, and NaN and infinity spelt out as
/// strings.
std::string to_text(const Json& json);

/// The same with no line break.
std::string to_line(const Json& json);

/// Writes what `to_text` would for an object that ends in long lists, an item at a time.
class ListWriter {
 public:
  ListWriter(const Json& head, Sink sink);
  void begin_list(std::string_view key);
  void add(const Json& item);
  void finish();

 private:
  void end_list();

  Sink sink_;
  std::string out_;  ///< what the sink has not had yet
  bool is_in_list_ = false;
  bool has_item_ = false;
};

/// For reading back what these wrote: the bytes that escapes stand for, and a number that may be spelt out.
Json unescaped(Json json);
double number_in(const Json& json);

class JsonSyntaxError : public std::runtime_error {
 public:
  JsonSyntaxError(const std::string& message, std::size_t at_line) : std::runtime_error(message), line(at_line) {}
  std::size_t line;
};

/// Takes UTF-16 and byte-order marks too, and caps the nesting. Throws JsonSyntaxError, and ReadError for the cap
/// and the encoding.
Json parse_json(std::string bytes);

}  // namespace animaudit::io
