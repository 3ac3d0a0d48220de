#include "checks/option.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/text.hpp"

namespace animaudit::checks {

std::optional<Complaint> Option::complaint_about(const Setting& value) const {
  using Type = Setting::Type;
  const auto unless = [&](bool fine, const std::string& due) -> std::optional<Complaint> {
    if (fine) return std::nullopt;
    return Complaint{fmt::format("{} must be {}", text::quoted(key), due), value.line};
  };
  switch (type) {
    case OptionType::number: {
      const std::string range = std::isfinite(max)   ? fmt::format(" from {} to {}", min, max)
                                : std::isfinite(min) ? fmt::format(" of at least {}", min)
                                                     : "";
      const bool in_range = std::isfinite(value.number) && value.number >= min && value.number <= max;
      return unless(value.type == Type::number && in_range, "a number" + range);
    }
    case OptionType::flag: return unless(value.type == Type::flag, "true or false");
    case OptionType::path: return unless(value.type == Type::text && !value.text.empty(), "a path in quotes");
    case OptionType::texts:
      return value.is_texts() && validate != nullptr ? validate(value) : unless(value.is_texts(), "a list of strings");
    case OptionType::text: {
      if (value.type == Type::text && validate != nullptr) return validate(value);
      if (choices.empty()) return unless(value.type == Type::text, "a string");
      const auto allowed = text::split(choices, '|');
      return unless(std::find(allowed.begin(), allowed.end(), value.text) != allowed.end(),
                    fmt::format("one of {}", choices));
    }
    case OptionType::table: return value.type == Type::table ? validate(value) : unless(false, "a table");
  }
  return std::nullopt;
}

}  // namespace animaudit::checks
