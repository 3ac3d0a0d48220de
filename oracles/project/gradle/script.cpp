#include "oracles/project/gradle/script.hpp"

#include <algorithm>
#include <utility>

#include "oracles/code/literals.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project::gradle {
namespace {

bool is_letter(char c) {
  return (text::to_lower(c) >= 'a' && text::to_lower(c) <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}
bool is_word_part(char c) { return is_letter(c) || text::is_digit(c); }

class Lexer {
 public:
  Lexer(std::string_view source, Language language) : rest_(source), language_(language) {}

  std::vector<Token> run() && {
    add(Token::Kind::symbol, "{");
    read_code(0);
    while (!open_.empty()) close();
    return std::move(tokens_);
  }

 private:
  static constexpr int deepest_template = 20;

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    for (std::size_t i = 0; i < taken.size(); ++i)
      if (taken[i] == '\n' || (taken[i] == '\r' && !rest_.substr(i).starts_with("\r\n"))) ++line_;
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(std::string_view prefix) { return rest_.starts_with(prefix) && !take(prefix.size()).empty(); }

  std::string_view take_word() {
    return take(static_cast<std::size_t>(std::find_if_not(rest_.begin(), rest_.end(), is_word_part) - rest_.begin()));
  }

  void add(Token::Kind kind, std::string_view spelling) {
    tokens_.push_back({kind, std::string(spelling), line_, tokens_.size()});
    if (tokens_.back().opens()) open_.push_back(tokens_.size() - 1);
  }

  /// Closes the innermost bracket with its own kind, whatever the source has.
  void close() {
    const std::size_t opening = open_.back();
    open_.pop_back();
    add(Token::Kind::symbol, tokens_[opening].is("(") ? ")" : tokens_[opening].is("[") ? "]" : "}");
    tokens_.back().partner = opening;
    tokens_[opening].partner = tokens_.size() - 1;
  }

  void skip_block_comment() {
    for (int depth = 1; depth > 0 && !rest_.empty();) {
      if (skip("*/")) {
        --depth;
      } else if (language_ == Language::kotlin && skip("/*")) {
        ++depth;
      } else {
        take(1);
      }
    }
  }

  /// Within a template, stops after the brace that ends it.
  void read_code(int templates) {
    const std::size_t floor = open_.size();
    while (!rest_.empty()) {
      const char next = rest_.front();
      if (text::is_space(next)) {
        take(1);
      } else if (skip("//")) {
        take(rest_.find_first_of("\r\n"));
      } else if (skip("/*")) {
        skip_block_comment();
      } else if (next == '"' || next == '\'') {
        read_string(templates);
      } else if (is_word_part(next)) {
        add(Token::Kind::word, take_word());
      } else if (skip("`")) {
        add(Token::Kind::word, take(rest_.find_first_of("`\n")));
        skip("`");
      } else if (next == ')' || next == ']' || next == '}') {
        take(1);
        if (open_.size() == floor && templates > 0) return;
        if (open_.size() > floor) close();
      } else {
        const bool is_pair = rest_.starts_with("->") || rest_.starts_with("==") || rest_.starts_with("!=") ||
                             rest_.starts_with("?:") || rest_.starts_with("::");
        // These change nothing that a name depends on.
        if (!skip("!!") && !(rest_.starts_with("?.") && skip("?"))) add(Token::Kind::symbol, take(is_pair ? 2 : 1));
      }
    }
    while (open_.size() > floor) close();
  }

  void read_string(int templates) {
    const bool is_block = rest_.starts_with(R"(""")") || (language_ == Language::groovy && rest_.starts_with("'''"));
    const std::string_view quote = take(is_block ? 3 : 1);
    const bool has_templates = quote.front() == '"' && templates < deepest_template;
    const bool has_escapes = !is_block || language_ != Language::kotlin;
    std::string value;
    bool is_template = false;
    while (!rest_.empty() && (is_block || rest_.front() != '\n')) {
      // A raw string may end in quotes of its own.
      if (!(is_block && rest_.starts_with(R"("""")")) && skip(quote)) break;
      if (has_escapes && rest_.front() == '\\') {
        value += code::unescaped(take(rest_.starts_with("\\u") ? 6 : 2));
      } else if (has_templates && rest_.size() > 1 && rest_[0] == '$' && (rest_[1] == '{' || is_letter(rest_[1]))) {
        if (!std::exchange(is_template, true)) add(Token::Kind::symbol, "(");
        add(Token::Kind::string, std::exchange(value, {}));
        read_template(templates);
      } else {
        value += take(1);
      }
    }
    add(Token::Kind::string, value);
    if (is_template) close();
  }

  void read_template(int templates) {
    add(Token::Kind::symbol, "+");
    add(Token::Kind::symbol, "(");
    take(1);
    if (skip("{")) {
      read_code(templates + 1);
    } else {
      add(Token::Kind::word, take_word());
      while (language_ == Language::groovy && rest_.size() > 1 && is_letter(rest_[1]) && skip(".")) {
        add(Token::Kind::symbol, ".");
        add(Token::Kind::word, take_word());
      }
    }
    close();
    add(Token::Kind::symbol, "+");
  }

  std::string_view rest_;
  Language language_;
  std::size_t line_ = 1;
  std::vector<Token> tokens_;
  std::vector<std::size_t> open_;
};

}  // namespace

Tokens::Tokens(std::string_view source, Language language) : all_(Lexer(source, language).run()) {}

Range Tokens::expression(std::size_t first) const {
  const Tokens& tokens = *this;
  std::size_t at = first;
  for (; at < size() && !tokens[at].closes() && !tokens[at].is(";") && !tokens[at].is(",");
       at = tokens[at].partner + 1) {
    if (at == first || tokens[at].line == tokens[at - 1].line) continue;
    const Token& before = tokens[at - 1];
    const bool goes_on = tokens[at].is(".") || tokens[at].is("?:") || tokens[at].is("else") || before.is("else") ||
                         before.is("+") || before.is(".") || before.is("?:");
    if (!goes_on) break;
  }
  return {first, at};
}

}  // namespace animaudit::project::gradle
