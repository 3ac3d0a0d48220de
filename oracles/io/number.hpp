#pragma once

// Parses and prints numbers, in any locale.

#include <optional>
#include <string_view>

namespace animaudit::io {

/// The whole of `token` as a number, in any locale. Takes a leading plus, and NaN and infinity as C libraries print
/// them.
std::optional<double> parse_number(std::string_view token);

/// Digits alone, up to 10^18.
std::optional<std::size_t> parse_count(std::string_view digits);

/// The shortest decimal that gives `value` back as a float, so that 0.1f is written 0.1.
double shortest(float value);
/// To `digits` significant digits, for figures whose last bits mean nothing.
double rounded(double value, int digits);
/// For a report: a count as it is, and anything else to six digits.
double significant(double value);

}  // namespace animaudit::io
