#include "oracles/code/literals.hpp"

#include <unicode/unistr.h>

#include <algorithm>

namespace animaudit::code {
namespace {

bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

std::string unescaped(std::string_view written) {
  std::string plain;
  if (written.find('\\') == std::string_view::npos) return std::string(written);
  // ICU spells the \u{1F600} of Dart, JavaScript and Swift with an x.
  std::string escapes(written);
  for (std::size_t at = escapes.find("\\u{"); at != std::string::npos; at = escapes.find("\\u{", at))
    escapes[at + 1] = 'x';
  return icu::UnicodeString::fromUTF8(escapes).unescape().toUTF8String(plain);
}

}  // namespace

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
