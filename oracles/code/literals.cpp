#include "oracles/code/literals.hpp"

#include <algorithm>
#include <charconv>

#include "oracles/io/unicode.hpp"

namespace animaudit::code {
namespace {

bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

/// Takes the digits of `\x41`, `\u0041` or `\u{41}` off `rest`, which begins at the letter. Nothing for any other
/// escape.
std::optional<char32_t> take_numbered(std::string_view& rest) {
  constexpr std::uint32_t last_code_point = 0x10FFFF;
  const bool has_braces = rest.starts_with("u{");
  if (!rest.starts_with('u') && !rest.starts_with('x')) return std::nullopt;
  const std::string_view digits =
      has_braces ? rest.substr(2, rest.find('}') - 2) : rest.substr(1, rest.front() == 'u' ? 4 : 2);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
  if (error != std::errc() || number > last_code_point) return std::nullopt;
  rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(end - rest.data()) + (has_braces ? 1 : 0)));
  return number;
}

}  // namespace

std::string unescaped(std::string_view written) {
  constexpr std::string_view letters = "ntrbfv0";
  constexpr std::string_view controls("\n\t\r\b\f\v\0", letters.size());
  std::string plain;
  for (std::size_t mark = 0; (mark = written.find('\\')) < written.size() && mark + 1 < written.size();) {
    plain += written.substr(0, mark);
    written.remove_prefix(mark + 1);
    if (auto code_point = take_numbered(written)) {
      // Java and JavaScript spell an emoji as two surrogates.
      if (unicode::is_lead_surrogate(*code_point) && written.starts_with("\\u")) {
        written.remove_prefix(1);
        code_point = 0x10000 + ((*code_point & 0x3FFU) << 10U) + (take_numbered(written).value_or(0) & 0x3FFU);
      }
      unicode::append_utf8(plain, *code_point);
      continue;
    }
    const std::size_t letter = letters.find(written.front());
    plain += letter != std::string_view::npos ? controls[letter] : written.front();
    written.remove_prefix(1);
  }
  return plain.append(written);
}

std::vector<StringPiece> pieces_of(Language language, const Parsed& literal, const std::vector<Parsed*>& insertions) {
  const bool is_raw = (language == Language::dart && literal.text.starts_with('r')) ||
                      (language == Language::kotlin && literal.text.starts_with(R"(""")"));
  std::vector<StringPiece> pieces(1);
  const auto add = [&](std::string_view written) {
    if (written.empty()) return;
    if (pieces.back().inserted != nullptr) pieces.emplace_back();
    pieces.back().text += written;
  };
  // Some grammars have a node for the text between the quotes, and others leave a gap there.
  bool is_inside = false;
  const char* reached = literal.text.data();
  for (Parsed* child : literal.children) {
    if (is_inside) add({reached, static_cast<std::size_t>(child->text.data() - reached)});
    reached = child->text.data() + child->text.size();
    if (!child->is_named) {
      if (!child->text.empty() && is_quote(child->text.back())) is_inside = !is_inside;
    } else if (std::find(insertions.begin(), insertions.end(), child) != insertions.end()) {
      pieces.push_back({.inserted = child});
    } else {
      add(child->text);
    }
  }
  if (!is_raw)
    for (StringPiece& piece : pieces) piece.text = unescaped(piece.text);
  return pieces;
}

std::string unquoted(std::string text) {
  const bool is_quoted = text.size() > 1 && is_quote(text.front()) && text.back() == text.front();
  return is_quoted ? text.substr(1, text.size() - 2) : std::move(text);
}

}  // namespace animaudit::code
