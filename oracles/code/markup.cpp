#include "oracles/code/markup.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

#include "oracles/code/syntax.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::code {
namespace {

constexpr std::string_view unknown = "$unknown";

bool is_letter(char c) { return text::to_lower(c) >= 'a' && text::to_lower(c) <= 'z'; }

/// "autoBind" for `auto-bind`.
std::string camel_case(std::string_view name) {
  std::string joined;
  bool starts_word = false;
  for (const char c : name) {
    if (is_word_character(c)) joined += starts_word && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = !is_word_character(c) && !joined.empty();
  }
  return joined;
}

std::string without_entities(std::string_view written) {
  static const std::array<std::pair<RE2, const char*>, 5> entities{
      {{"&quot;", "\""}, {"&(?:apos|#39|#x27);", "'"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}};
  std::string plain(written);
  if (plain.find('&') != std::string::npos)
    for (const auto& [entity, character] : entities) RE2::GlobalReplace(&plain, entity, character);
  return plain;
}

/// Just past the brace that closes the one at `open`.
std::size_t end_of_braces(std::string_view text, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    if (depth == 0) return at + 1;
  }
  return text.size();
}

void add_first_words(std::string_view code, std::set<std::string>& words) {
  static const RE2 first_word(R"('[^']*'|"[^"]*"|\.\w+|([A-Za-z_]\w*))");
  std::string word;
  for (re2::StringPiece rest(code.data(), code.size()); RE2::FindAndConsume(&rest, first_word, &word);)
    if (!word.empty()) words.insert(word);
}

class Transcriber {
 public:
  Transcriber(std::string_view page, Braces braces) : page_(page), braces_(braces) {}

  Transcript run() && {
    for (std::size_t start = page_.find('<'); start != std::string_view::npos; start = page_.find('<', at_)) {
      pass_text_to(start + 1);
      if (page_.substr(start).starts_with("<!--")) {
        pass_to(page_.find("-->", start));
      } else if (at_ < page_.size() && is_letter(page_[at_])) {
        read_element();
      }
    }
    pass_text_to(page_.size());
    return std::move(result_);
  }

 private:
  /// Of what is passed over, only the line breaks stay.
  void pass_to(std::size_t end) {
    end = std::min(end, page_.size());
    const std::string_view passed = page_.substr(at_, end - at_);
    out_.append(static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n')), '\n');
    at_ = end;
  }

  void pass_text_to(std::size_t end) {
    while (at_ < end) {
      const std::size_t line_end = std::min(end, page_.find('\n', at_ + 1));
      if (page_[at_] == '\n') pass_to(at_ + 1);
      out_ += loops_in(page_.substr(at_, line_end - at_));
      pass_to(line_end);
    }
  }

  std::string_view take_to(std::size_t end) {
    const std::string_view taken = page_.substr(at_, std::min(end, page_.size()) - at_);
    at_ += taken.size();
    return taken;
  }

  void pass_spaces() { pass_to(page_.find_first_not_of(" \t\r\n", at_)); }

  void read_element() {
    const std::size_t start = at_;
    const std::size_t written = out_.size();
    const std::string_view tag = take_to(page_.find_first_of(" \t\r\n/>", at_));
    const std::string name = tag_as_name(tag);
    result_.tags.insert(name);
    out_ += ";<" + name;
    const std::size_t opening_end = out_.size() - name.size() - 1;
    for (pass_spaces(); at_ < page_.size() && page_[at_] != '>'; pass_spaces()) read_attribute();
    if (!tested_.empty())
      out_.insert(opening_end,
                  fmt::format("if ($when({})) ", text::join(std::vector(tested_.begin(), tested_.end()), ",")));
    out_ += " />;" + std::exchange(loops_of_element_, {});
    if (!text::equal_ignoring_case(tag, "script") && !text::equal_ignoring_case(tag, "style")) return;

    static const RE2 data(R"(type=["']?[\w/+-]*(?:json|importmap|template|html|shader))");
    const std::string opening(page_.substr(start, at_ - start));
    if (opening.ends_with('/')) return;
    // Its attributes say nothing, and may be anything.
    out_.resize(written);
    at_ = start;
    pass_to(start + opening.size() + 1);
    const std::size_t end = page_.find(fmt::format("</{}", tag), at_);
    if (text::equal_ignoring_case(tag, "style") || RE2::PartialMatch(opening, data)) return pass_to(end);
    out_.append(";").append(take_to(end));
    // A comment on its last line must not swallow the markup after it.
    if (const std::size_t comment = out_.find("//", out_.rfind('\n') + 1);
        comment != std::string::npos && (comment == 0 || text::is_space(out_[comment - 1])))
      out_.resize(comment);
  }

  void read_attribute() {
    if (page_[at_] == '{') return read_braces_among_attributes();
    const std::string_view name = take_to(page_.find_first_of(" \t\r\n=>/", at_ + 1));
    pass_spaces();
    if (at_ >= page_.size() || page_[at_] != '=')
      return write(name, name.starts_with(':') ? expression(camel_case(name)) : "true");
    ++at_;
    pass_spaces();
    const char first = at_ < page_.size() ? page_[at_] : ' ';
    const bool is_quoted = first == '"' || first == '\'';
    at_ += is_quoted ? 1 : 0;
    const std::size_t start = at_;
    const std::size_t end = is_quoted      ? page_.find(first, at_)
                            : first == '{' ? end_of_braces(page_, at_)
                                           : page_.find_first_of(" \t\r\n>", at_);
    const std::size_t written = out_.size();
    write_attribute(name, without_entities(take_to(end)));
    // What was left out of a value must not move the lines after it.
    const std::string_view value = page_.substr(start, at_ - start);
    const auto lost = std::count(value.begin(), value.end(), '\n') -
                      std::count(out_.begin() + static_cast<std::ptrdiff_t>(written), out_.end(), '\n');
    out_.append(static_cast<std::size_t>(std::max<std::ptrdiff_t>(lost, 0)), '\n');
    at_ += is_quoted && at_ < page_.size() ? 1U : 0U;
  }

  /// Svelte's `{src}` and `{...rest}`.
  void read_braces_among_attributes() {
    const std::size_t end = end_of_braces(page_, at_);
    const std::string_view inside = text::trim(page_.substr(at_ + 1, end - at_ - std::min<std::size_t>(end - at_, 2)));
    const std::string_view name = inside.substr(inside.starts_with("...") ? 3 : 0);
    if (!name.empty() && std::all_of(name.begin(), name.end(), is_word_character))
      out_ +=
          name == inside ? fmt::format(" {0}={{{0}}}", expression(name)) : fmt::format(" {{...{}}}", expression(name));
    pass_to(end);
  }

  void write(std::string_view name, std::string_view value) {
    if (const std::string plain = camel_case(name); !plain.empty() && is_letter(plain.front()))
      out_ += fmt::format(" {}={{{}}}", plain, value);
  }

  void write_attribute(std::string_view name, const std::string& value) {
    static const RE2 bound(R"((?:v-bind)?:([\w-]+)[\w.]*|\[\(?(?:attr\.)?([\w-]+)\)?\])");
    static const RE2 handler(R"((?:@|v-on:|\()([\w-]+).*|on([a-z]+))");
    const re2::StringPiece written(name.data(), name.size());
    std::array<std::string, 2> found;
    if (name == "v-for" || name == "*ngFor") {
      loops_of_element_ = loops_in("@for (" + value + ";");
    } else if (name == "v-if" || name == "v-else-if" || name == "v-show" || name == "*ngIf") {
      note_test(value);
    } else if (name == "v-bind") {
      out_ += fmt::format(" {{...{}}}", expression(value));
    } else if (RE2::FullMatch(written, bound, found.data(), &found[1])) {
      write(found[0] + found[1], expression(value));
    } else if (!is_ember_ && !value.starts_with('{') && RE2::FullMatch(written, handler, found.data(), &found[1])) {
      write("on-" + found[0] + found[1], fmt::format("($event) => {{{}}}", expression(value)));
    } else if (!name.starts_with("v-") && !name.starts_with('*') && !name.starts_with('#') && !name.starts_with('[')) {
      write(name, interpolated(value));
    }
  }

  /// Text with expressions in it, as a template literal.
  std::string interpolated(std::string_view value) {
    for (const std::string_view of_a_server : {"{%", "<%", "<?"})
      if (value.find(of_a_server) != std::string_view::npos) return std::string(unknown);
    const std::string_view opening = braces_ == Braces::single ? "{" : "{{";
    std::string literal = "`";
    for (std::size_t at = 0; at < value.size();) {
      if (!value.substr(at).starts_with(opening)) {
        if (value[at] == '`' || value[at] == '\\' || value[at] == '$') literal += '\\';
        literal += value[at++];
        continue;
      }
      const std::size_t end = end_of_braces(value, at);
      const std::string_view inside =
          value.substr(at + opening.size(), std::max(end - at, 2 * opening.size()) - 2 * opening.size());
      std::string code = braces_ == Braces::single ? expression(inside) : in_double_braces(inside);
      if (at == 0 && end == value.size()) return code;
      literal += fmt::format("${{{}}}", code);
      at = end;
    }
    return literal + "`";
  }

  /// Handlebars and Angular have helpers and pipes there, which are not followed.
  std::string in_double_braces(std::string_view inside) {
    static const RE2 followed(R"(@?[\w$.?]+(?:\(\))?|"[^"]*"|'[^']*')");
    std::string code(text::trim(inside));
    if (!RE2::FullMatch(code, followed)) return std::string(unknown);
    return expression(code.starts_with('@') ? "this.args." + code.substr(1) : code);
  }

  /// Elements are not nested here, so a test is taken to bear on all that follows it, in a way that is not known.
  void note_test(std::string_view test) {
    constexpr std::size_t most_words = 40;
    std::set<std::string> words;
    add_first_words(test, words);
    for (const std::string& word : words)
      if (tested_.size() < most_words) tested_.insert(fmt::format("'{}'", word));
  }

  std::string expression(std::string_view code) {
    add_first_words(code, result_.words);
    return std::string(text::trim(code).empty() ? unknown : code);
  }

  /// Declares the variable of each loop that begins there. It then holds for the rest of the page.
  std::string loops_in(std::string_view markup) {
    std::string declarations;
    if (markup.find_first_of("#@") == std::string_view::npos) return declarations;
    if (const std::size_t test = std::min(markup.find("#if "), markup.find("@if ")); test != std::string_view::npos)
      note_test(markup.substr(test + 4));
    static const RE2 collection_first(R"(\{#each\s+([^{}\n]+?)\s+as\s+\|?(\w+|\{[\w, ]*\}))");
    static const RE2 element_first(
        R"(@for\s*\(\s*(?:let\s+)?\(?(\w+|\{[\w, ]*\})[\w, ]*?\)?\s+(?:of|in)\s+([^;\n]+);)");
    std::string element;
    std::string collection;
    const auto declare = [&] {
      declarations +=
          fmt::format(";const {} = ({})[{}];", element,
                      collection.starts_with('@') ? in_double_braces(collection) : expression(collection), unknown);
    };
    re2::StringPiece rest(markup.data(), markup.size());
    while (RE2::FindAndConsume(&rest, collection_first, &collection, &element)) declare();
    rest = {markup.data(), markup.size()};
    while (RE2::FindAndConsume(&rest, element_first, &element, &collection)) declare();
    return declarations;
  }

  std::string_view page_;
  Braces braces_;
  bool is_ember_ = braces_ == Braces::handlebars;
  std::size_t at_ = 0;
  std::string loops_of_element_;
  std::set<std::string> tested_;
  Transcript result_;
  std::string& out_ = result_.script;
};

}  // namespace

Transcript transcribe(std::string_view page, Braces braces) { return Transcriber(page, braces).run(); }

std::string tag_as_name(std::string_view tag) {
  std::string name = camel_case(tag);
  if (name != tag && !name.empty() && name.front() >= 'a') name.front() = static_cast<char>(name.front() - 'a' + 'A');
  return name;
}

}  // namespace animaudit::code
