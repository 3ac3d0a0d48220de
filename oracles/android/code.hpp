#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "oracles/android/tokens.hpp"

// As much of Kotlin and Java as it takes to tell what a name stands for.
namespace animaudit::android {

struct Declaration {
  std::size_t at = 0;  ///< its name's token
  Range scope;
  Range type;
  Range value;
  std::string owner;  ///< the class or object of a member; empty at the top level
  bool is_local = false;
  bool is_parameter = false;
  bool is_constant = false;
};

class CodeFile {
 public:
  CodeFile(std::string file_path, std::string_view source);

  /// The declaration in this file that the word at `at` refers to.
  const Declaration* declaration_of(std::size_t at) const;
  /// What is assigned to that name anywhere in the file, declarations aside.
  std::vector<Range> assignments(const std::string& name) const;

  std::string path;
  Tokens tokens;
  std::multimap<std::string, Declaration> declarations;
  /// For each imported name, the words of its import. A star import goes by "*".
  std::multimap<std::string, std::vector<std::string>> imports;
  bool imports_rive = false;

 private:
  void read_import(std::size_t at);
  void read_kotlin_name(std::size_t at);
  void read_java_name(std::size_t at);
  void declare(Declaration declaration);

  std::multimap<std::string, std::size_t> assigned_;
  std::map<std::size_t, std::string> class_bodies_;  ///< by opening brace
};

/// Works out the expressions that are constant.
class Constants {
 public:
  /// Gives the files of any module that declare a name.
  using Elsewhere = std::function<const std::vector<const CodeFile*>&(const std::string& name)>;

  /// `elsewhere` is called only if a constant is not among `module`.
  Constants(const std::deque<CodeFile>& module, Elsewhere elsewhere)
      : module_(module), elsewhere_(std::move(elsewhere)) {}

  /// A string, or "@raw/NAME" for a raw resource's id. Nothing if it is computed at run time.
  std::optional<std::string> evaluate(const CodeFile& file, Range expression) const;

 private:
  using Found = std::vector<std::pair<const CodeFile*, const Declaration*>>;

  std::optional<std::string> sum(const CodeFile& file, Range expression, int depth) const;
  std::optional<std::string> named(const CodeFile& file, Range chain, int depth) const;
  Found find(const CodeFile& file, Range chain) const;

  const std::deque<CodeFile>& module_;
  Elsewhere elsewhere_;
  mutable std::size_t steps_ = 0;
};

}  // namespace animaudit::android
