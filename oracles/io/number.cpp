#include "oracles/io/number.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace animaudit::io {

std::optional<double> parse_number(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  double value = 0;
  const char* begin = token.data();
  const auto [stop, error] = fast_float::from_chars(begin, begin + token.size(), value);
  if (error == std::errc::invalid_argument) return std::nullopt;
  const std::string_view rest = token.substr(static_cast<std::size_t>(stop - begin));
  if (rest.empty()) return value;
  // Old MSVC prints 1.#INF00, -1.#IND00 and 1.#QNAN0.
  if (rest.starts_with("#INF")) return value * std::numeric_limits<double>::infinity();
  for (const std::string_view spelling : {"#IND", "#QNAN", "#SNAN"})
    if (rest.starts_with(spelling)) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::optional<std::size_t> parse_count(std::string_view digits) {
  std::size_t count = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9' || count >= 100'000'000'000'000'000) return std::nullopt;
    count = 10 * count + static_cast<std::size_t>(digit - '0');
  }
  return digits.empty() ? std::nullopt : std::optional(count);
}

double shortest(float value) { return parse_number(fmt::format("{}", value)).value_or(value); }

double rounded(double value, int digits) { return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value); }

double significant(double value) { return value == std::floor(value) ? value : rounded(value, 6); }

}  // namespace animaudit::io
