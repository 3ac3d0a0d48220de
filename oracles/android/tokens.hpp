#pragma once

// Splits Kotlin and Java into tokens.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::android {

enum class Language : std::uint8_t { kotlin, java, groovy };

struct Token {
  enum class Kind : std::uint8_t { word, string, symbol };

  Kind kind = Kind::symbol;
  std::string text;  ///< of a string, its value
  std::size_t line = 0;
  std::size_t partner = 0;    ///< of a bracket; any other token is its own
  std::size_t enclosing = 0;  ///< the opening bracket that it lies in

  bool is_word() const { return kind == Kind::word; }
  bool is(std::string_view spelling) const { return kind != Kind::string && text == spelling; }
  bool opens() const { return is("(") || is("{") || is("["); }
  bool closes() const { return is(")") || is("}") || is("]"); }
};

/// Tokens [first, end).
struct Range {
  std::size_t first = 0;
  std::size_t end = 0;

  bool empty() const { return first >= end; }
};

/// Source text without its comments. The whole is wrapped in braces, and every bracket has a partner. A string template
/// becomes what it means: "a$b" is ("a" + (b) + "").
class Tokens {
 public:
  Tokens(std::string_view source, Language language);

  /// An empty symbol beyond either end.
  const Token& operator[](std::size_t index) const { return index < all_.size() ? all_[index] : nothing_; }
  std::size_t size() const { return all_.size(); }
  Language language() const { return language_; }

  /// The expression that begins at `first`.
  Range expression(std::size_t first) const;
  /// What stands between the commas in the bracket that opens at `open`.
  std::vector<Range> arguments(std::size_t open) const;
  /// The chain of names and calls whose last token is `last`.
  Range chain_ending_at(std::size_t last) const;

 private:
  /// For the bracket of `find<View>(`, where the type argument starts. Without one, the bracket itself.
  std::size_t with_type_argument(std::size_t open) const;

  std::vector<Token> all_;
  Token nothing_;
  Language language_;
};

}  // namespace animaudit::android
