#include "oracles/io/unicode.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"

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

/// The code units after the byte-order mark. The head of a file may end anywhere, so half a unit or half a pair of
/// surrogates becomes U+FFFD, and is no error.
std::u16string utf16_units(std::string_view bytes) {
  constexpr char16_t replacement = 0xFFFD;
  const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                   static_cast<unsigned char>(bytes[at + 1 - high]));
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (is_lead_surrogate(units[at]) && is_trail_surrogate(units[at + 1])) {
      ++at;
    } else if (is_lead_surrogate(units[at]) || is_trail_surrogate(units[at])) {
      units[at] = replacement;
    }
  }
  if (bytes.size() % 2 != 0) units += replacement;
  return units;
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
  const std::string_view head = text.substr(0, static_cast<unsigned char>(text.front()) < 0x80 ? 1 : 4);
  const char* next = head.data();
  const bool is_valid = utf8::find_invalid(next, next + head.size()) != next;
  const std::optional<char32_t> code_point =
      is_valid ? std::optional<char32_t>(utf8::unchecked::next(next)) : std::nullopt;
  text.remove_prefix(is_valid ? static_cast<std::size_t>(next - head.data()) : 1);
  return code_point;
}

void append_utf8(std::string& text, char32_t code_point) {
  utf8::unchecked::append(code_point, std::back_inserter(text));
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string to_plain_utf8(std::string bytes) {
  if (is_utf16(bytes)) return utf8::utf16to8(utf16_units(bytes));
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  return bytes;
}

std::optional<std::string> encoding_fault(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
    return "is in UTF-32; save it as UTF-8";
  const std::string_view first_letter = bytes.substr(0, 2);
  const auto is_plain = [](char c) { return text::is_space(c) || (c >= ' ' && c <= '~'); };
  if (std::ranges::count(first_letter, '\0') != 1 || std::ranges::none_of(first_letter, is_plain)) return std::nullopt;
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
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return text.replace(end, std::string::npos, ellipsis);
}

}  // namespace animaudit::unicode
