#pragma once

// How each platform's code calls a player. players/rive.tsv explains the notation.

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::project {

/// An argument that matters: what it stands for, and where a call has it.
struct Slot {
  std::string kind;
  std::string type;
  std::optional<std::size_t> position;
  bool is_by_text = false;      ///< it is whichever of the first two arguments is a text
  bool takes_the_rest = false;  ///< of the arguments, from `position` on
  std::vector<std::string> labels;
};

struct CallRow {
  /// What must hold for a call of this name to be the player's.
  enum class Trust : std::uint8_t { always, import, imported, receiver, file };
  enum class Does : std::uint8_t { gives, sets, same, reads, waits, remote, passes, type, inert };

  std::string qualifier;
  std::string type_argument;
  Trust trust = Trust::always;
  std::string on;  ///< the role that its receiver must have
  Does does = Does::gives;
  std::string role;  ///< of what it gives
  std::size_t least_arguments = 0;
  std::vector<Slot> slots;

  /// The first of that kind, or null.
  const Slot* slot(std::string_view kind) const;
};

class CallTable {
 public:
  /// `tsv` must outlive this. It is read when it is first asked, which throws std::logic_error for a word that the
  /// notation lacks.
  explicit CallTable(std::string_view tsv) : tsv_(tsv) {}

  /// The rows for a call's name, for ".member", or for "*".
  const std::vector<CallRow>& named(std::string_view platform, std::string_view name) const;
  /// Whether the code has the name of a call that no other library has.
  bool has_unmistakable_call(std::string_view platform, std::string_view code) const;

  using RowsByName = std::map<std::string, std::vector<CallRow>, std::less<>>;

 private:
  const RowsByName& rows_for(std::string_view platform) const;

  void read() const;

  std::string_view tsv_;
  mutable std::once_flag is_read_;
  mutable std::map<std::string, RowsByName, std::less<>> by_platform_;
};

}  // namespace animaudit::project
