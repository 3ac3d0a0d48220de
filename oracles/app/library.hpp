#pragma once

// The rows of tables/calls.tsv: how each framework's code calls Rive.

#include <optional>
#include <string>
#include <vector>

#include "oracles/app/use.hpp"
#include "oracles/code/syntax.hpp"

namespace animaudit::app {

struct Slot {
  std::string kind;
  std::string type;
  std::optional<std::size_t> position;
  bool is_by_text = false;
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

/// The rows for a call's name, for ".member", or for "*".
const std::vector<LibraryCall>& calls_named(Framework library, std::string_view name);
/// Whether a text has Rive as a word or as a part of a name, which "drive" does not.
bool mentions_rive(std::string_view text);
/// Whether code mentions Rive, or has a call that no other library has.
bool may_call_rive(Framework library, std::string_view code);
/// Whether a path or a URL leads to a .riv file.
bool is_rive_path(std::string_view path);

}  // namespace animaudit::app
