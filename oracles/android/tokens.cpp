#include "oracles/android/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::android {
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
    tokens_.push_back({kind, std::string(spelling), line_, tokens_.size(), open_.empty() ? 0 : open_.back()});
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

  void read_escape(std::string& value) {
    const std::string_view letter = take(1);
    if (letter == "u") {
      const std::string_view digits = take(4);
      std::uint32_t code = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
      unicode::append_utf8(value, code);
    } else {
      value += letter == "n" ? "\n" : letter == "t" ? "\t" : letter == "r" ? "\r" : letter;
    }
  }

  void read_string(int templates) {
    const bool is_block = rest_.starts_with(R"(""")") || (language_ == Language::groovy && rest_.starts_with("'''"));
    const std::string_view quote = take(is_block ? 3 : 1);
    const bool has_templates = language_ != Language::java && quote.front() == '"' && templates < deepest_template;
    const bool has_escapes = !is_block || language_ != Language::kotlin;
    std::string value;
    bool is_template = false;
    while (!rest_.empty() && (is_block || rest_.front() != '\n')) {
      // A raw string may end in quotes of its own.
      if (!(is_block && rest_.starts_with(R"("""")")) && skip(quote)) break;
      if (has_escapes && skip("\\")) {
        read_escape(value);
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

Tokens::Tokens(std::string_view source, Language language) : all_(Lexer(source, language).run()), language_(language) {}

Range Tokens::expression(std::size_t first) const {
  const Tokens& tokens = *this;
  std::size_t at = first;
  for (; at < size() && !tokens[at].closes() && !tokens[at].is(";") && !tokens[at].is(",");
       at = tokens[at].partner + 1) {
    if (at == first || language_ == Language::java || tokens[at].line == tokens[at - 1].line) continue;
    const Token& before = tokens[at - 1];
    const bool goes_on = tokens[at].is(".") || tokens[at].is("?:") || tokens[at].is("else") || before.is("else") ||
                         before.is("+") || before.is(".") || before.is("?:");
    if (!goes_on) break;
  }
  return {first, at};
}

std::vector<Range> Tokens::arguments(std::size_t open) const {
  std::vector<Range> all;
  const std::size_t close = all_[open].partner;
  for (std::size_t first = open + 1, at = first; first < close; at = all_[at].partner + 1) {
    if (at < close && !all_[at].is(",")) continue;
    all.push_back({first, at});
    first = at + 1;
  }
  return all;
}

std::size_t Tokens::with_type_argument(std::size_t open) const {
  constexpr std::size_t longest_type = 12;
  if (!(*this)[open - 1].is(">")) return open;
  for (std::size_t at = open - 1; at > 0 && open - at < longest_type; --at)
    if ((*this)[at].is("<")) return at;
  return open;
}

Range Tokens::chain_ending_at(std::size_t last) const {
  constexpr int most_links = 50;
  const Tokens& tokens = *this;
  std::size_t first = last;
  for (int links = 0; links < most_links; ++links) {
    // Back over the brackets of one link, as in `find<View>(id)[0]`, to its name.
    while (tokens[first].closes()) {
      first = with_type_argument(tokens[first].partner);
      const Token& before = tokens[first - 1];
      const bool is_call = (before.is_word() || before.closes()) && before.line == tokens[first].line;
      if (!is_call) return {first, last + 1};
      --first;
    }
    if (!tokens[first - 1].is(".")) break;
    first -= 2;  // the dot, and the end of the link before it
  }
  return {first, last + 1};
}

}  // namespace animaudit::android
