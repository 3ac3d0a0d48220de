#pragma once

// Declares an option of a rule.

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "checks/setting.hpp"

namespace animaudit::checks {

enum class OptionType : std::uint8_t { number, flag, text, texts, path, table };

/// Something that a user can set on a rule. Rules name it by this object, so a misspelling does not compile.
struct Option {
  std::string_view key;
  OptionType type = OptionType::number;
  std::string_view unit;
  std::optional<double> fallback;  ///< of a number, or 0 or 1 for a flag
  double min = 0;
  double max = std::numeric_limits<double>::infinity();
  std::string_view choices;  ///< for a text: its values, separated by '|'
  std::string_view doc;
  /// Setting it declares a contract, which an asset must not pass by being too damaged to check.
  bool is_contract = false;
  /// Checks the inside of a table, or the form of a text.
  std::optional<Complaint> (*validate)(const Setting&) = nullptr;

  std::optional<Complaint> complaint_about(const Setting& value) const;
};

}  // namespace animaudit::checks
