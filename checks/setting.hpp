#pragma once

// The configuration as a tree of values, whatever its syntax.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::checks {

/// A value from the configuration.
struct Setting {
  enum class Type : std::uint8_t { flag, number, text, list, table };

  Type type = Type::table;
  std::string key;  ///< its name in the table that holds it
  std::size_t line = 0;
  bool flag = false;
  double number = 0;
  std::string text;
  std::vector<Setting> items;  ///< of a list or a table, in the file's order

  const Setting* find(std::string_view wanted) const;
  /// A list of strings, or one string standing for such a list.
  bool is_texts() const;
  std::vector<std::string> texts() const;
  /// `[low, high]` with low no greater than high.
  bool is_range() const;
};

/// What is wrong with a setting, and where.
struct Complaint {
  std::string message;
  std::size_t line = 0;
};

/// A complaint about the first key of `table` that is not among `known`.
std::optional<Complaint> unknown_key(const Setting& table, const std::vector<std::string>& known);

/// A complaint as an exception. Whoever knows the file's name adds it.
class SettingError : public std::runtime_error {
 public:
  SettingError(std::size_t at_line, const std::string& message) : std::runtime_error(message), line(at_line) {}
  std::size_t line;
};

/// These throw SettingError.
void require_table(const Setting& table);
void require_keys(const Setting& table, const std::vector<std::string>& known);
const std::string& text_of(const Setting& value);

/// Printable text, as TOML spells it.
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view text);

}  // namespace animaudit::checks
