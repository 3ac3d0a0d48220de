#pragma once

// The source files of a project, and what each name in them stands for. A file is parsed when it is first needed.

#include <memory>
#include <unordered_map>

#include "oracles/code/syntax.hpp"

namespace animaudit::code {

using Nodes = std::vector<const Node*>;

class Program {
 public:
  struct Text {
    std::string path;
    Language language = Language::kotlin;
    std::string content;
    bool is_module = true;  ///< a template beside its class is not what an import of their name means
  };

  explicit Program(std::vector<Text> texts);

  const std::vector<Text>& texts() const { return texts_; }
  const SourceFile& load(std::size_t text);
  /// In the order in which they were needed.
  const std::vector<const SourceFile*>& loaded() const { return loaded_; }
  /// The files that have a word. If they are too many to be worth parsing, only those that are parsed already.
  std::vector<const SourceFile*> files_with(std::string_view word);

  bool is_too_common(std::string_view word);

  /// What `name` stands for at `place`. Nothing if it is a library's.
  Nodes resolve(const std::string& name, const Node& place);
  /// The import that gives a file this name, or null.
  static const Node* import_of(std::string_view name, const SourceFile& file);
  /// What a module exports under that name.
  Nodes exported(const Node& import, const std::string& name, int depth = 0);
  /// Null if it is a library's.
  const Node* type_named(std::string_view type, const Node& place);
  const Node* base_of(const Node& type);
  /// Its own, or else those of its extensions or its nearest base.
  Nodes members(const Node& type, const std::string& name);
  /// The members of that name that any type or extension has, and the functions that extend a type.
  Nodes members_anywhere(const std::string& name);

 private:
  struct Occurrences {
    std::vector<std::size_t> texts;
    std::vector<std::size_t> declaring;  ///< where it stands as a declared name would
  };

  void index(std::size_t text);
  const Occurrences& occurrences(std::string_view word);
  std::vector<const SourceFile*> load_some(const std::vector<std::size_t>& texts);
  /// Those that may declare `name` in one of `packages`, or anywhere if there are none.
  std::vector<const SourceFile*> files_declaring(std::string_view name, const std::vector<std::string_view>& packages);
  Nodes top_level(const std::string& name, const SourceFile& from);
  Nodes imported(const Node& import);
  const SourceFile* module_of(const Node& import);

  std::vector<Text> texts_;
  std::vector<std::unique_ptr<SourceFile>> files_;
  std::vector<const SourceFile*> loaded_;
  std::unordered_map<std::string_view, Occurrences> words_;
  std::multimap<std::string, std::size_t> modules_;  ///< by the last name of the path that imports them
  std::map<std::string, Nodes> members_by_name_;
  std::map<const Node*, const Node*> bases_;
};

/// Whether an import of the one may lead to the other, on another platform.
bool are_one_module(const SourceFile& a, const SourceFile& b);

/// A word that every import of a file has.
std::string module_word(const std::string& path);

}  // namespace animaudit::code
