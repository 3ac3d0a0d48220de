#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace animaudit::motion {

/// Interpolates linearly between ranks, as numpy does. `values` is not empty and `percent` is from 0 to 100.
inline double percentile(std::vector<double> values, double percent) {
  const double rank = percent / 100 * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::ptrdiff_t>(rank);
  const auto lower = values.begin() + below;
  std::nth_element(values.begin(), lower, values.end());
  if (lower + 1 == values.end()) return *lower;
  return *lower + (rank - static_cast<double>(below)) * (*std::min_element(lower + 1, values.end()) - *lower);
}

inline double median(std::vector<double> values) { return percentile(std::move(values), 50); }

}  // namespace animaudit::motion
