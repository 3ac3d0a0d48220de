#pragma once

// Parses source code with tree-sitter.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::code {

/// JavaScript and JSX are read as TypeScript.
enum class Language : std::uint8_t { kotlin, java, swift, dart, typescript, csharp, gdscript };

/// As the tables spell it.
std::string_view name_of(Language language);
/// Of an app's file, by its extension.
std::optional<Language> language_of(std::string_view path);
/// Whether a file is markup, with or without a script in it.
bool is_template(std::string_view path);
/// Whether it is markup and no component: HTML, as it stands or as a server fills it in.
bool is_page(std::string_view path);
/// False in a build without the grammars.
bool can_parse();

/// A node of a grammar's own tree.
struct Parsed {
  std::string_view type;
  std::string_view parent_type;
  std::string_view field;
  std::string_view text;
  std::uint32_t line = 0;
  bool is_named = false;  ///< punctuation and keywords are not
  Parsed* next = nullptr;
  std::vector<Parsed*> children;
  bool is_taken = false;  ///< for the reader of the tree
};

/// The root comes first. Comments are left out, and the nodes point into `text`.
std::deque<Parsed> parse(Language language, std::string_view text);

/// The text as the grammar takes it, with each line where it was.
std::string script_of(std::string_view path, std::string text);

}  // namespace animaudit::code
