#pragma once

// Splits a Gradle script into tokens. Groovy has no grammar among those of oracles/code, and a version must be found
// even in a build without them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::project::gradle {

enum class Language : std::uint8_t { kotlin, groovy };

struct Token {
  enum class Kind : std::uint8_t { word, string, symbol };

  Kind kind = Kind::symbol;
  std::string text;  ///< of a string, its value
  std::size_t line = 0;
  std::size_t partner = 0;  ///< of a bracket; any other token is its own

  bool is_word() const { return kind == Kind::word; }
  bool is(std::string_view spelling) const { return kind != Kind::string && text == spelling; }
  bool opens() const { return is("(") || is("{") || is("["); }
  bool closes() const { return is(")") || is("}") || is("]"); }
};

/// Tokens [first, end).
struct Range {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// Source text without its comments. The whole is wrapped in braces, and every bracket has a partner. A string template
/// becomes what it means: "a$b" is ("a" + (b) + "").
class Tokens {
 public:
  Tokens(std::string_view source, Language language);

  /// An empty symbol beyond either end.
  const Token& operator[](std::size_t index) const { return index < all_.size() ? all_[index] : nothing_; }
  std::size_t size() const { return all_.size(); }

  /// The expression that begins at `first`.
  Range expression(std::size_t first) const;

 private:
  std::vector<Token> all_;
  Token nothing_;
};

}  // namespace animaudit::project::gradle
