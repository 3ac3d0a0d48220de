#include "oracles/code/parser.hpp"

#include <re2/re2.h>
#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <set>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"

#if ANIMAUDIT_GRAMMARS
extern "C" {
const TSLanguage* tree_sitter_kotlin();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_swift();
const TSLanguage* tree_sitter_dart_orchard();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_gdscript();
}
#endif

namespace animaudit::code {
namespace {

const TSLanguage* grammar_of([[maybe_unused]] Language language) {
#if ANIMAUDIT_GRAMMARS
  constexpr std::array grammars{tree_sitter_kotlin, tree_sitter_java,    tree_sitter_swift,   tree_sitter_dart_orchard,
                                tree_sitter_tsx,    tree_sitter_c_sharp, tree_sitter_gdscript};
  return grammars.at(static_cast<std::size_t>(language))();
#else
  return nullptr;
#endif
}

/// ktfmt and ktlint put a class's annotated `constructor` on a line of its own, which the grammar refuses. The line
/// breaks move inside its bracket, so that all later code keeps its line.
std::string with_joined_constructors(std::string text) {
  static const RE2 header(
      R"((\bclass\s+\w+(?:<[^\n]*>)?(?:\s+(?:@[\w.]+(?:\([^()]*\))?|private|internal|protected|public))*\s+constructor\())");
  re2::StringPiece found;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, header, &found);) {
    std::string joined(found.data(), found.size());
    const auto breaks = static_cast<std::size_t>(std::count(joined.begin(), joined.end(), '\n'));
    std::replace_if(joined.begin(), joined.end(), text::is_space, ' ');
    const auto start = static_cast<std::size_t>(found.data() - text.data());
    text.replace(start, found.size(), joined.append(breaks, '\n'));
    rest = re2::StringPiece(text).substr(start + joined.size());
  }
  return text;
}

Parsed node_at(const TSTreeCursor& cursor, std::string_view text) {
  const TSNode node = ts_tree_cursor_current_node(&cursor);
  const char* field = ts_tree_cursor_current_field_name(&cursor);
  const std::size_t start = std::min<std::size_t>(ts_node_start_byte(node), text.size());
  return {.type = ts_node_type(node),
          .field = field != nullptr ? field : "",
          .text = text.substr(start, ts_node_end_byte(node) - start),
          .line = ts_node_start_point(node).row + 1,
          .is_named = ts_node_is_named(node)};
}

/// Blanks what C# has under `#if false`, and keeps each line where it is. `#if false || X` may hold.
std::string without_dead_code(std::string text) {
  static const RE2 dead(R"((?s)#if +false\b[^|\n]*\n(.*?)#(?:if|el|endif))", RE2::Latin1);
  re2::StringPiece found;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, dead, &found);) {
    const auto first = text.begin() + (found.data() - text.data());
    std::replace_if(first, first + std::ssize(found), [](char c) { return c != '\n'; }, ' ');
  }
  return text;
}

}  // namespace

std::string_view name_of(Language language) {
  constexpr auto names =
      std::to_array<std::string_view>({"kotlin", "java", "swift", "dart", "typescript", "csharp", "gdscript"});
  return names.at(static_cast<std::size_t>(language));
}

std::optional<Language> language_of(std::string_view path) {
  using enum Language;
  static const std::map<std::string, Language> by_extension{
      {".kt", kotlin},      {".java", java},      {".swift", swift},    {".dart", dart},      {".ts", typescript},
      {".tsx", typescript}, {".js", typescript},  {".jsx", typescript}, {".mjs", typescript}, {".mts", typescript},
      {".cjs", typescript}, {".cts", typescript}, {".gjs", typescript}, {".gts", typescript}};
  if (is_template(path)) return typescript;
  const auto found = by_extension.find(path::extension(path));
  return found != by_extension.end() ? std::optional(found->second) : std::nullopt;
}

bool is_template(std::string_view path) {
  static const std::set<std::string> components{".vue", ".svelte", ".astro", ".hbs"};
  return components.contains(path::extension(path)) || is_page(path);
}

bool is_page(std::string_view path) {
  static const std::set<std::string> endings{".html", ".htm",    ".php", ".erb",   ".njk",
                                             ".twig", ".liquid", ".ejs", ".jinja", ".cshtml"};
  return endings.contains(path::extension(path));
}

bool can_parse() { return grammar_of(Language::java) != nullptr; }

std::deque<Parsed> parse(Language language, std::string_view text) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  if (!can_parse() || !ts_parser_set_language(parser.get(), grammar_of(language))) return {{.type = "ERROR"}};
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser.get(), nullptr, text.data(), static_cast<std::uint32_t>(text.size())),
      ts_tree_delete);
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));
  const std::unique_ptr<TSTreeCursor, decltype(&ts_tree_cursor_delete)> release(&cursor, ts_tree_cursor_delete);

  std::deque<Parsed> nodes;
  std::vector<Parsed*> ancestors;
  for (;;) {
    Parsed& node = nodes.emplace_back(node_at(cursor, text));
    if (!ancestors.empty() && !node.type.ends_with("comment")) {
      std::vector<Parsed*>& siblings = ancestors.back()->children;
      if (!siblings.empty()) siblings.back()->next = &node;
      siblings.push_back(&node);
      node.parent_type = ancestors.back()->type;
    }
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      ancestors.push_back(&node);
      continue;
    }
    for (; !ts_tree_cursor_goto_next_sibling(&cursor); ancestors.pop_back())
      if (!ts_tree_cursor_goto_parent(&cursor)) return nodes;
  }
}

std::string script_of(std::string_view path, std::string text) {
  // The grammars count lines by line feeds alone.
  text = io::with_line_feeds(std::move(text));
  if (path.ends_with(".cs")) return without_dead_code(std::move(text));
  if (language_of(path) != Language::kotlin) return text;
  // The grammar is older than these, and what follows the first word reads the same without it.
  static const RE2 newer_words(R"(\bfun (interface\b)|\bdata (object\b))");
  RE2::GlobalReplace(&text, newer_words, R"(\1\2)");
  return with_joined_constructors(std::move(text));
}

}  // namespace animaudit::code
