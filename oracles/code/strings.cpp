#include "oracles/code/strings.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "oracles/code/idioms.hpp"
#include "oracles/code/literals.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view code_sinks();
}

namespace animaudit::code {
namespace {

/// No name in a file is longer.
constexpr std::size_t longest_string = 1000;

class Scanner {
 public:
  Scanner(const std::string& text, const std::function<bool(std::string_view)>& is_wanted)
      : text_(text), is_wanted_(is_wanted) {}

  /// Every two marks in a row are taken for a pair, since an apostrophe in a comment would put the count out.
  void scan_between(char opening, char closing) {
    for (std::size_t start = text_.find(opening); start != std::string::npos; start = text_.find(opening, start + 1)) {
      std::size_t end = start + 1;
      while (end < text_.size() && text_[end] != closing && end - start <= longest_string)
        end += text_[end] == '\\' ? 2U : 1U;
      if (end >= text_.size() || text_[end] != closing) continue;
      const std::string_view piece = std::string_view(text_).substr(start + 1, end - start - 1);
      offer(opening == closing ? piece : text::trim(piece));
    }
  }

  void scan_for(const RE2& pattern) {
    re2::StringPiece piece;
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, pattern, &piece);)
      for (const std::string_view item : text::split({piece.data(), piece.size()}, ',')) offer(text::trim(item));
  }

  std::vector<WrittenString> found;

 private:
  void offer(std::string_view piece) {
    static const RE2 apostrophe("&(?:apos|#39);");
    static const RE2 ampersand("&amp;");
    if (piece.empty()) return;
    std::string plain;
    if (piece.find_first_of("\\&") != std::string_view::npos) {
      plain = unescaped(piece);
      RE2::GlobalReplace(&plain, apostrophe, "'");
      RE2::GlobalReplace(&plain, ampersand, "&");
    }
    const std::string_view meant = plain.empty() ? piece : plain;
    if (is_wanted_(meant)) found.push_back({std::string(meant), static_cast<std::size_t>(piece.data() - text_.data())});
  }

  const std::string& text_;
  const std::function<bool(std::string_view)>& is_wanted_;
};

bool covers(std::string_view part, const std::string& whole, std::size_t offset) {
  const auto start = static_cast<std::size_t>(part.data() - whole.data());
  return !part.empty() && offset >= start && offset < start + part.size();
}

/// TypeScript's types count too, since nothing is left of them in the app.
std::vector<std::string_view> comments_in(const std::string& path, const std::string& text) {
  static const RE2 of_any_language(R"((?m)((?s:<!--.*?-->)|^[ \t]*(?://|# ).*|^[ \t]*/\*(?s:.*?)\*/))", RE2::Latin1);
  std::vector<std::string_view> comments;
  if (const auto language = language_of(path); language && can_parse() && !is_template(path)) {
    for (const Parsed& node : parse(*language, text))
      if (node.type.ends_with("comment") || node.type == "literal_type") comments.push_back(node.text);
    return comments;
  }
  re2::StringPiece comment;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, of_any_language, &comment);)
    comments.emplace_back(comment.data(), comment.size());
  return comments;
}

/// The tags and scripts of a Markdown page, each where it was. Prose and samples of code become spaces.
std::string markup_of_page(const std::string& page) {
  static const RE2 part(R"((?s)```.*?```|~~~.*?~~~|`[^`\n]*`|(<script\b.*?</script>|<[A-Za-z][^<>]*>))", RE2::Latin1);
  std::string markup = page;
  std::ranges::replace_if(markup, [](char c) { return c != '\n' && c != '\r'; }, ' ');
  re2::StringPiece tag;
  for (re2::StringPiece rest(page); RE2::FindAndConsume(&rest, part, &tag);)
    if (!tag.empty())
      markup.replace(static_cast<std::size_t>(tag.data() - page.data()), tag.size(), tag.data(), tag.size());
  return markup;
}

bool is_sink(std::string_view place, std::string_view name) {
  static const auto sinks = [] {
    std::set<std::pair<std::string_view, std::string_view>> all;
    for (const auto& row : io::Table(embedded::code_sinks()))
      for (const std::string_view each : text::split(row["names"], ' ')) all.emplace(row["place"], each);
    return all;
  }();
  return sinks.contains({place, name});
}

bool is_spent(const Node& literal) {
  const Node* value = &literal;
  while (value->is_item() && (value->parent->form == Form::choice || value->parent->form == Form::list))
    value = value->parent;
  const Node& holder = *value->parent;
  if (holder.form == Form::record) return holder.parent->form == Form::markup && is_sink("attribute", value->label);
  if (holder.form == Form::assign && holder.head == value && !holder.items.empty())
    return holder.items.front()->form == Form::member && is_sink("member", holder.items.front()->name);
  if (holder.form == Form::equals)
    return std::any_of(holder.items.begin(), holder.items.end(),
                       [](const Node* side) { return side->source.starts_with("typeof "); });
  if (!holder.is_call() || holder.head == nullptr || !value->is_item()) return false;
  return is_sink("call", callee_name(holder)) ||
         (holder.head->head != nullptr && is_sink("object", holder.head->head->name)) ||
         (value == holder.items.front() && is_sink("first", callee_name(holder)));
}

/// In markup that is no script: the value of such an attribute, as in `class="idle"`.
bool is_spent_attribute(const std::string& text, std::size_t offset) {
  if (offset < 2 || text[offset - 2] != '=') return false;
  const std::size_t start = text.find_last_of(" \t\r\n", offset - 2) + 1;
  return is_sink("attribute", std::string_view(text).substr(start, offset - 2 - start));
}

}  // namespace

std::vector<WrittenString> strings_in(const std::string& path, const std::string& text,
                                      const std::function<bool(std::string_view)>& is_wanted) {
  static const RE2 resource(R"((?:\bR\.raw\.|@raw/)(\w+))", RE2::Latin1);
  static const RE2 value_of_line(R"((?m)^(?:[ \t]*(?:[^\n:=]*[:=]|- ))?[ \t]*\[?([^\n\]]+))", RE2::Latin1);
  static const RE2 bare_attribute(R"([\w-]=([^\s"'<>{}=]+))", RE2::Latin1);
  static const RE2 within_a_string(R"re((?:\\"|&quot;)([^"\\&\n:,]+)(?:\\"|&quot;))re", RE2::Latin1);
  static const RE2 enum_of_strings(R"(\benum \w+\s*:\s*String\b)", RE2::Latin1);
  static const RE2 bare_cases(R"((?m)^[ \t]*case (\w+(?:, *\w+)*)[ \t\r]*$)", RE2::Latin1);
  static const std::set<std::string> data{".yaml", ".yml", ".properties", ".ini",     ".cfg",
                                          ".conf", ".csv", ".txt",        ".xcconfig"};

  if (path::extension(path) == ".md") return strings_in("page.html", markup_of_page(text), is_wanted);

  Scanner scanner(text, is_wanted);
  for (const char quote : {'"', '\'', '`'}) scanner.scan_between(quote, quote);
  const auto language = language_of(path);
  if (!language || is_template(path)) scanner.scan_between('>', '<');
  if (is_template(path)) scanner.scan_for(bare_attribute);
  if (data.contains(path::extension(path)) || path::file_name(path).starts_with(".env"))
    scanner.scan_for(value_of_line);
  if (text.find("\\\"") != std::string::npos || text.find("&quot;") != std::string::npos)
    scanner.scan_for(within_a_string);
  if (text.find("raw") != std::string::npos) scanner.scan_for(resource);
  if (language == Language::swift && RE2::PartialMatch(text, enum_of_strings)) scanner.scan_for(bare_cases);

  std::vector<WrittenString> found = std::move(scanner.found);
  if (found.empty()) return found;
  for (const std::string_view comment : comments_in(path, text))
    std::erase_if(found, [&](const WrittenString& each) { return covers(comment, text, each.offset); });
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.offset < b.offset; });
  std::size_t line = 1;
  std::size_t at = 0;
  for (WrittenString& each : found) {
    for (; at < each.offset; ++at) line += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n') ? 1U : 0U;
    each.line = line;
  }
  return found;
}

void drop_spent_strings(const std::string& path, const std::string& text, std::vector<WrittenString>& strings) {
  const auto language = language_of(path);
  if (strings.empty()) return;
  if (!language || is_template(path)) {
    // The text of an element of a page is shown, where that of a resource file is a value.
    std::erase_if(strings, [&](const WrittenString& each) {
      const std::size_t before = text.find_last_not_of(" \t\r\n", each.offset - 1);
      return each.offset > 0 && (is_spent_attribute(text, each.offset) || (language && text[before] == '>'));
    });
    return;
  }
  const SourceFile file(path, *language, text);
  for (const Node* node : file.nodes)
    if (node->form == Form::text && node->parent->form != Form::join && is_spent(*node))
      std::erase_if(strings, [&](const WrittenString& each) { return covers(node->source, file.text, each.offset); });
}

bool is_own_page(std::string_view text) {
  constexpr std::size_t head_size = 1024;
  return text.substr(0, head_size).find("<title>animaudit</title>") != std::string_view::npos;
}

}  // namespace animaudit::code
