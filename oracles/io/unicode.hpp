#pragma once

// Turns bytes into text, and text into what a report can show.

#include <optional>
#include <string>
#include <string_view>

namespace animaudit::unicode {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// UTF-16 spells a code point above U+FFFF as one of each.
constexpr bool is_lead_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_trail_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

/// Takes one code point off the front of non-empty text; on a byte that is no UTF-8, takes that byte and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);
void append_utf8(std::string& text, char32_t code_point);

/// Whether the text is UTF-16, told by its byte-order mark.
bool is_utf16(std::string_view bytes);
/// Text as an editor saved it, UTF-16 or with a byte-order mark, as plain UTF-8.
std::string to_plain_utf8(std::string bytes);
/// Why a file that starts with these bytes cannot be taken as text.
std::optional<std::string> encoding_fault(std::string_view bytes);
/// `to_plain_utf8` for a file that must be text. Throws ReadError for an encoding fault.
std::string decode_text(std::string bytes);

/// Valid in JSON and XML: other bytes, and controls except tab, LF and CR, become visible escapes such as `\xff`.
std::string printable(std::string_view text);
/// As `printable`, with tab, LF and CR escaped too.
std::string printable_line(std::string_view text);
/// The inverse of `printable`. Text that it cannot have written stays as it is.
std::string from_printable(std::string_view text);
/// Cut between two characters to fit, and then ending in an ellipsis.
std::string shortened(std::string text, std::size_t most_bytes);

}  // namespace animaudit::unicode
