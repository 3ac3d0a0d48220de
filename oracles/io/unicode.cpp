#include "oracles/io/unicode.hpp"

#include <fmt/core.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "oracles/io/errors.hpp"

namespace animaudit::unicode {
namespace {

/// Controls, line separators, direction overrides and the two code points that XML forbids.
constexpr bool is_invisible(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
         c == 0xFFFE || c == 0xFFFF;
}

std::string escape(std::string_view text, bool keep_layout) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto c = take_code_point(text);
    const bool is_layout = first == '\t' || first == '\n' || first == '\r';
    if (c && (!is_invisible(*c) || (is_layout && keep_layout))) {
      append_utf8(out, *c);
    } else if (is_layout) {
      out += first == '\t' ? "\\t" : first == '\n' ? "\\n" : "\\r";
    } else if (c && *c > 0x7F) {
      out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*c));
    } else {
      out += fmt::format("\\x{:02x}", first);
    }
  }
  return out;
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code_point = 0;
  U8_NEXT(bytes, length, text.size(), code_point);  // NOLINT(bugprone-inc-dec-in-conditions): it is ICU's macro
  text.remove_prefix(code_point < 0 ? 1 : length);
  if (code_point < 0) return std::nullopt;
  return static_cast<char32_t>(code_point);
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code_point);
  text.append(bytes.data(), bytes.data() + length);
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string to_plain_utf8(std::string bytes) {
  if (is_utf16(bytes)) {
    if (bytes.size() > INT32_MAX) throw io::ReadError(io::Fault::limit, "is over 2 GiB of UTF-16; save it as UTF-8");
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), "UTF-16").toUTF8String(text);
    return text;
  }
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  return bytes;
}

std::optional<std::string> encoding_fault(std::string_view bytes) {
  const std::string_view first_letter = bytes.substr(0, 2);
  if (first_letter.size() < 2 || std::count(first_letter.begin(), first_letter.end(), '\0') != 1) return std::nullopt;
  return "has zero bytes where text is expected, as UTF-16 without a byte-order mark has; save it as UTF-8";
}

std::string decode_text(std::string bytes) {
  if (const auto fault = encoding_fault(bytes)) throw io::ReadError(io::Fault::unreadable, *fault);
  return to_plain_utf8(std::move(bytes));
}

std::string printable(std::string_view text) { return escape(text, true); }
std::string printable_line(std::string_view text) { return escape(text, false); }

std::string from_printable(std::string_view text) {
  if (text.find('\\') == std::string_view::npos) return std::string(text);
  std::string bytes;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = rest.starts_with("\\x") ? 4 : rest.starts_with("\\u") ? 6 : 0;
    std::uint32_t value = 0;
    const bool is_escape = length > 0 && rest.size() >= length &&
                           std::from_chars(&rest[2], &rest[2] + length - 2, value, 16).ptr == &rest[2] + length - 2;
    if (is_escape && length == 6) {
      append_utf8(bytes, value);
    } else {
      bytes += is_escape ? static_cast<char>(value) : rest.front();
    }
    rest.remove_prefix(is_escape ? length : 1);
  }
  return printable(bytes) == text ? bytes : std::string(text);
}

std::string shortened(std::string text, std::size_t most_bytes) {
  constexpr std::string_view ellipsis = "…";
  if (text.size() <= most_bytes) return text;
  std::size_t end = most_bytes - ellipsis.size();
  while (end > 0 && U8_IS_TRAIL(text[end])) --end;
  return text.replace(end, std::string::npos, ellipsis);
}

}  // namespace animaudit::unicode
