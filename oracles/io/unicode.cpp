#include "oracles/io/unicode.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>

namespace animaudit::unicode {
namespace {

constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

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
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t extra = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < extra) return std::nullopt;
  char32_t c = lead & (0x3FU >> extra);
  for (std::size_t i = 0; i < extra; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80) return std::nullopt;
    c = (c << 6U) | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
  if (c < smallest[extra] || c > 0x10FFFF || is_surrogate(c)) return std::nullopt;
  text.remove_prefix(extra);
  return c;
}

void append_utf8(std::string& text, char32_t code_point) {
  const unsigned extra = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[extra] | (code_point >> (6 * extra)));
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80U | ((code_point >> (6 * i)) & 0x3FU));
}

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const auto zero = [&](std::size_t i) { return bytes[i] == '\0'; };
  return bytes.size() >= 4 && zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1);
}

std::string to_plain_utf8(std::string bytes) {
  if (is_utf16(bytes)) {
    const std::size_t high = bytes[0] == '\xFE' || bytes[0] == '\0' ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
      return static_cast<unsigned char>(bytes[at + high]) * 256U + static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
      char32_t c = unit(at);
      if ((c & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
        at += 2;
        c = 0x10000 + ((c - 0xD800) << 10U) + (unit(at) - 0xDC00);
      }
      append_utf8(text, is_surrogate(c) ? U'\uFFFD' : c);
    }
    bytes = std::move(text);
  }
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  return bytes;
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
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
  return text.replace(end, std::string::npos, ellipsis);
}

}  // namespace animaudit::unicode
