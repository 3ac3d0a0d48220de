#pragma once

// Small helpers for words and messages.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::text {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Case folding is ASCII only, and never depends on the locale.
std::string to_lower(std::string_view text);
constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i)
    if (a[i] != b[i] && to_lower(a[i]) != to_lower(b[i])) return false;
  return true;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// "a, b and c", cut to `most` names with a count of the rest.
std::string listing(std::span<const std::string> names, std::size_t most = 5);
/// "1 frame", "2 frames".
std::string count_of(std::size_t count, std::string_view noun);
/// "(80, 132)", as numpy prints the shape of an array.
std::string shape(const std::vector<std::size_t>& extents);
/// In single quotes, so that a space at either end shows; a long text is cut.
std::string quoted(std::string_view text);
/// A measured value to `digits` significant digits, without an exponent where a person would not write one.
std::string figure(double value, int digits = 3);

/// The candidate that `name` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view name, std::span<const std::string> candidates);
/// "; did you mean 'x'?" or nothing.
std::string suggestion(std::string_view name, std::span<const std::string> candidates);

}  // namespace animaudit::text
