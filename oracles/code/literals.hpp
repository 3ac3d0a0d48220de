#pragma once

// Reads string literals.

#include <string>
#include <vector>

#include "oracles/code/parser.hpp"

namespace animaudit::code {

/// Plain text, or an expression that is inserted.
struct StringPiece {
  std::string text;
  Parsed* inserted = nullptr;
};

/// At least one. `insertions` are those children of the literal that are expressions.
std::vector<StringPiece> pieces_of(Language language, const Parsed& literal, const std::vector<Parsed*>& insertions);

/// The text that a literal stands for, where a backslash begins an escape. All the languages that we read agree on
/// those.
std::string unescaped(std::string_view written);

/// Without the quotes around it, if it has any.
std::string unquoted(std::string text);

}  // namespace animaudit::code
