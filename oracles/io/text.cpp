#include "oracles/io/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace animaudit::text {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = to_lower(c);
  return lowered;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < parts.size(); ++i) joined.append(i > 0 ? separator : "").append(parts[i]);
  return joined;
}

std::string listing(std::span<const std::string> names, std::size_t most) {
  if (names.size() > most) return fmt::format("{} and {} more", join(names.first(most), ", "), names.size() - most);
  if (names.size() < 2) return join(names, "");
  return fmt::format("{} and {}", join(names.first(names.size() - 1), ", "), names.back());
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 80;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string figure(double value, int digits) {
  if (std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e15) return fmt::format("{:.0f}", value);
  return fmt::format("{:.{}g}", value == 0 ? 0.0 : value, digits);
}

std::optional<std::string> nearest(std::string_view name, std::span<const std::string> candidates) {
  constexpr std::size_t longest = 200;  // the distance is quadratic, and names come from untrusted files
  const std::string wanted = to_lower(trim(name).substr(0, longest));
  std::optional<std::string> best;
  std::size_t best_distance = std::string::npos;
  for (const std::string& candidate : candidates) {
    const std::string offered = to_lower(trim(candidate).substr(0, longest));
    const std::size_t distance = edit_distance(wanted, offered);
    const bool overlaps = std::min(wanted.size(), offered.size()) >= 3 &&
                          (offered.find(wanted) != std::string::npos || wanted.find(offered) != std::string::npos);
    if (distance < best_distance && (overlaps || distance <= std::max<std::size_t>(1, (wanted.size() + 1) / 3))) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view name, std::span<const std::string> candidates) {
  const auto best = nearest(name, candidates);
  if (!best) return {};
  const bool spaces_only = *best != name && trim(*best) == trim(name);
  return fmt::format("; did you mean {}{}?", text::quoted(*best),
                     spaces_only ? " (they differ by a space at one end)" : "");
}

std::string shape(const std::vector<std::size_t>& extents) {
  std::string out;
  for (const std::size_t extent : extents) out.append(out.empty() ? "" : ", ").append(std::to_string(extent));
  return "(" + out + (extents.size() == 1 ? ",)" : ")");
}

}  // namespace animaudit::text
