#include "oracles/io/text_file.hpp"

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::io {

std::string with_line_feeds(std::string text) {
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
    if (text[at + 1] != '\n') text[at] = '\n';
  return text;
}

std::string read_text_file(const Source& source, const std::string& path) {
  try {
    return with_line_feeds(unicode::decode_text(read_file(source, path, {.file_bytes = 16 * mebibyte})));
  } catch (const ReadError& error) {
    if (error.fault != Fault::empty) throw;
    return {};
  }
}

std::string text_if_any(const Source& source, const std::string& path) {
  try {
    return source.stat(path).type == EntryType::file ? read_text_file(source, path) : "";
  } catch (const ReadError& error) {
    source.note_unread(path, error);
    return {};
  }
}

std::string peek_text(const Source& source, const std::string& path, std::size_t count) {
  return with_line_feeds(unicode::to_plain_utf8(peek(source, path, count)));
}

}  // namespace animaudit::io
