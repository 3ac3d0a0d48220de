#pragma once

// The classes of a game's scripts, in C# or GDScript, and as much of their values as is plain to see.

#include <functional>
#include <memory>
#include <optional>

#include "oracles/code/syntax.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::engine {

using code::Node;

/// `receiver.name`, with no receiver for a bare name.
struct Access {
  const Node* receiver = nullptr;
  std::string_view name;
};
/// Of a name, a member or a call. Anything else has no name.
Access access_of(const Node& node);
/// Whether it is absent, `self` or `this`.
bool is_own(const Node* receiver);
std::optional<std::string> literal_of(const Node& node);

using MayFollow = std::function<bool(const Node& variable)>;

class Script {
 public:
  Script(const std::string& path, std::string text);

  /// A variable or a method of its class or of a base. Null if there is none.
  const Node* member(std::string_view name) const;
  /// The variable that a name, or a member of `self`, stands for. Null for anything else.
  const Node* variable_of(const Node& use) const;
  /// Its first value and all that is assigned to it, in this class and its bases. Null stands for one that is not
  /// known.
  std::vector<const Node*> values_of(const Node& variable) const;
  /// Each text that it can be, with the literal that spells it. Empty if any is not known. `may_follow` is asked for
  /// each variable on the way.
  std::vector<const Node*> literals_of(const Node& value, const MayFollow& may_follow) const;
  /// The one text that literals and constants come to when they are joined. Nothing for any other value.
  std::optional<std::string> joined_text_of(const Node& value, const MayFollow& may_follow,
                                            std::size_t depth = 0) const;
  /// Itself, and then its bases.
  std::vector<const Script*> lineage() const;
  bool mentions(std::string_view name) const;

  code::SourceFile file;
  /// As it is written: a class or, in GDScript, also a path.
  std::string base_name;
  const Script* base = nullptr;

 private:
  bool add_literals(const Node& value, const MayFollow& may_follow, std::size_t depth,
                    std::vector<const Node*>& literals) const;

  const Node* body_;
};

/// Parses each script when it is first asked for.
class Scripts {
 public:
  /// `path_of_base` gives the file of a script's base, or nothing.
  Scripts(const io::Source& source, std::function<std::string(const Script&)> path_of_base)
      : source_(source), path_of_base_(std::move(path_of_base)) {}

  /// Null for a file that is not there or is in another language, and in a build without the grammars.
  const Script* at(const std::string& path);
  /// Makes a file one of those that are searched, and returns its text.
  const std::string& add(const std::string& path);
  /// Of those that were added, the ones whose text has any of the words.
  std::vector<std::string> mentioning(const std::vector<std::string>& words) const;

  /// A name that may reach a call.
  struct Name {
    const Node* place = nullptr;      ///< the argument, of that call or of a call to a method around it
    std::optional<std::string> text;  ///< nothing if it is not known
    bool is_doubtful = false;         ///< a method on the way may keep it back
  };
  /// All that a value may be. A parameter is followed to the calls of its method. In callers.cpp.
  std::vector<Name> names_in(const Script& script, const Node& value, const MayFollow& may_follow);

 private:
  struct Call {
    const Script* caller;
    const Node* node;
    bool is_certain;  ///< no other method of that name can be meant
  };
  std::vector<Call> calls_of(const Script& script, const Node& function);
  void add_names(const Script& script, const Node& value, const MayFollow& may_follow, Name through, std::size_t depth,
                 std::vector<Name>& names);

  const io::Source& source_;
  std::function<std::string(const Script&)> path_of_base_;
  std::map<std::string, std::unique_ptr<Script>> by_path_;
  std::map<std::string, std::string> texts_;
};

}  // namespace animaudit::engine
