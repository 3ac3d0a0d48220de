#pragma once

// Source code in one shape, whatever its language.

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/code/parser.hpp"

namespace animaudit::code {

struct SourceFile;

enum class Form : std::uint8_t {
  other,      ///< an expression whose value is not followed
  statement,  ///< has no value
  block,      ///< a scope, with the value of the last of `body`
  constant,   ///< a number, a boolean or null; `name` is its text
  text,       ///< `name` is its content
  join,       ///< the texts of `items`, one after the other
  name,
  self,
  super,
  member,   ///< `head`.`name`; without a head in a cascade, and where the type is implied
  index,    ///< `head`[`items`]
  call,     ///< `head`<`type`>(`items`), each with its `label`
  markup,   ///< a JSX element: a call whose one item is the record of its attributes
  cascade,  ///< `body` works on `head`, which is also its value
  cast,     ///< `head` as `type`
  choice,   ///< one of `items`, as `head` decides
  list,
  pair,
  record,  ///< `items`, each with its `label`
  spread,  ///< the elements of `head`, or one of them
  equals,  ///< compares `items`
  assign,  ///< `items` = `head`
  give,    ///< returns `head`
  /// `head` is its first or default value, and `items` are its parts if it is destructured. The `label` of a parameter
  /// is what callers call it, and that of a part is its key.
  variable,
  function,     ///< `items` are its parameters; a lambda has no `name`
  getter,       ///< a function that is called by being read
  constructor,  ///< `name` is empty for the usual one
  type,         ///< a class, struct, object or enum; `type` is its base, and `items` its constructor's parameters
  extension,    ///< more members for the type `name`
  entry,        ///< of an enum, with the arguments `items` or the raw value `head`
  import,       ///< `name` stands for the `label` of the module or path `type`
  package
};

/// The label of a lambda that is written after a call's brackets.
inline constexpr std::string_view trailing_label = "{}";
/// The label of what takes the rest of a destructured record.
inline constexpr std::string_view rest_label = "...";

struct Node {
  Form form = Form::other;
  std::string name;
  std::string label;
  std::string type;
  std::string receiver;     ///< the type that a function extends
  bool is_field = false;    ///< a variable of a constructor that also sets the field of its name
  bool is_matched = false;  ///< a pattern, which takes the value that the choice around it looks at
  Node* head = nullptr;
  std::vector<Node*> items;
  std::vector<Node*> body;

  const Node* parent = nullptr;
  const SourceFile* file = nullptr;
  std::string_view source;
  std::uint32_t line = 0;
  /// What a block, a function or a type declares. Constructors go by the empty name.
  std::multimap<std::string_view, const Node*> declared;

  bool is_function() const { return form == Form::function || form == Form::getter || form == Form::constructor; }
  bool is_type() const { return form == Form::type || form == Form::extension; }
  bool is_call() const { return form == Form::call || form == Form::markup; }
  bool is_scope() const { return form == Form::block || is_function() || is_type(); }
  bool is_item() const;
  bool is_within(const Node& ancestor) const;
  /// The nearest of each kind above it, or null.
  const Node* scope() const;
  const Node* function() const;
  const Node* owner() const;
};

struct SourceFile {
  SourceFile(std::string file_path, Language file_language, std::string file_text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  std::string path;
  Language language;
  std::string text;
  std::string package;
  const Node* root = nullptr;
  std::vector<const Node*> nodes;  ///< parents first, in the order of the text
  std::vector<const Node*> imports;
  /// Each name and member, by its name.
  std::multimap<std::string_view, const Node*> mentions;
  /// What its types declare, and the functions that extend a type.
  std::multimap<std::string_view, const Node*> members;
  /// What the grammar could not read, or lies too deep.
  std::vector<const Node*> unread;

 private:
  void link(Node& node, Node* parent, Node* scope);

  std::deque<Node> storage_;
};

/// "Artboard" for "rive.Artboard?", and "State" for "State<Pet>".
std::string_view bare_type(std::string_view type);

constexpr bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
}

}  // namespace animaudit::code
