#pragma once

// A library that plays animations, and the rows of its table: how each framework's code calls it.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracles/app/use.hpp"
#include "oracles/code/syntax.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::app {

struct Slot {
  std::string kind;
  std::string type;
  std::optional<std::size_t> position;
  bool is_by_text = false;
  bool takes_the_rest = false;  ///< of the arguments, from `position` on
  std::vector<std::string> labels;
};

struct LibraryCall {
  enum class Trust : std::uint8_t { always, import, imported, receiver, file };
  enum class Does : std::uint8_t { gives, sets, same, reads, waits, remote, passes, type };

  std::string qualifier;
  std::string type_argument;
  Trust trust = Trust::always;
  std::string on;
  Does does = Does::gives;
  std::string role;
  std::size_t least_arguments = 0;
  std::vector<Slot> slots;

  /// The first of that kind, or null.
  const Slot* slot(std::string_view kind) const;
};

class Library {
 public:
  struct Traits {
    std::string_view name;
    std::string_view kind;  ///< of its files, as assets
    std::string_view table;
    bool (*is_mentioned)(std::string_view text);
    /// Whether an import from npm is of the library or of a wrapper of it.
    bool (*is_package)(std::string_view import);
    std::vector<std::string_view> own_endings;
    std::vector<std::string_view> shared_endings;  ///< that other files have too
    /// Tells one of its files by content.
    bool (*is_file)(const io::Source& source, const std::string& path);
  };

  explicit Library(Traits traits);

  std::string_view name() const { return traits_.name; }
  std::string_view kind() const { return traits_.kind; }
  /// The rows for a call's name, for ".member", or for "*".
  const std::vector<LibraryCall>& calls_named(Framework framework, std::string_view name) const;
  /// Whether a text has its name, as a word or as a part of one.
  bool is_mentioned(std::string_view text) const { return traits_.is_mentioned(text); }
  bool is_package(std::string_view import) const { return traits_.is_package(import); }
  /// Whether code mentions it, or has a call that no other library has.
  bool may_be_called(Framework framework, std::string_view code) const;
  /// Whether a path or a URL may lead to one of its files, and whether it can lead to nothing else.
  bool is_path(std::string_view path) const;
  bool is_surely_path(std::string_view path) const;
  /// The likeliest comes first.
  std::vector<std::string_view> endings() const;
  /// By its ending if that says enough, or else by its content.
  bool is_file(const io::Source& source, const std::string& path) const;

 private:
  Traits traits_;
  std::map<Framework, std::map<std::string, std::vector<LibraryCall>, std::less<>>> calls_;
};

}  // namespace animaudit::app
