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

std::optional<Version> Version::highest_of(std::string_view range) {
  constexpr std::uint32_t any = 999;
  const bool is_caret = range.starts_with('^');
  if (!is_caret && !range.ends_with(".+")) return parse(range);
  const std::string lowest =
      is_caret ? std::string(range.substr(1)) : std::string(range.substr(0, range.size() - 1)) + "0";
  std::optional<Version> version = parse(lowest);
  if (!version) return std::nullopt;
  const bool keeps_minor = is_caret ? version->parts[0] == 0 : range.find('.') != range.rfind('.');
  version->parts = {version->parts[0], keeps_minor ? version->parts[1] : any, any};
  return version;
}

std::string Version::text() const { return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]); }

}  // namespace animaudit
