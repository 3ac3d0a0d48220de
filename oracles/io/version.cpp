#include "oracles/io/version.hpp"

#include <fmt/core.h>

#include <charconv>

#include "oracles/io/text.hpp"

namespace animaudit {

std::optional<Version> Version::parse(std::string_view text) {
  const auto numbers = text::split(text.substr(0, text.find('-')), '.');
  Version version;
  if (numbers.size() < 2 || numbers.size() > version.parts.size()) return std::nullopt;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::string digits(numbers[i]);
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, version.parts[i]);
    if (error != std::errc{} || stop != end) return std::nullopt;
  }
  return version;
}

std::string Version::text() const { return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]); }

}  // namespace animaudit
