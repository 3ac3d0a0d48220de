#pragma once

// The version of a library or an exporter.

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace animaudit {

struct Version {
  std::array<std::uint32_t, 3> parts{};

  /// "9.13.10", "10.1" or "11.0.0-beta1".
  static std::optional<Version> parse(std::string_view text);
  /// The same, or the highest that "2.7.+" or "^0.13.2" allows, which is what a build without a lock file takes.
  static std::optional<Version> highest_of(std::string_view range);
  std::string text() const;
  auto operator<=>(const Version&) const = default;
};

}  // namespace animaudit
