#pragma once

// Percentiles and smoothing.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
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

enum class Edges : std::uint8_t { repeat, mirror };

/// Smooths as scipy's gaussian_filter1d does, over four deviations each way.
inline std::vector<double> gaussian(const std::vector<double>& values, int deviation, Edges edges) {
  const auto count = static_cast<std::ptrdiff_t>(values.size());
  std::vector<double> result;
  for (std::ptrdiff_t at = 0; at < count; ++at) {
    double sum = 0;
    double weights = 0;
    for (int step = -4 * deviation; step <= 4 * deviation; ++step) {
      const std::ptrdiff_t folded = ((at + step) % (2 * count) + 2 * count) % (2 * count);
      const std::ptrdiff_t index = edges == Edges::repeat ? std::clamp<std::ptrdiff_t>(at + step, 0, count - 1)
                                                          : std::min(folded, 2 * count - 1 - folded);
      const double weight = std::exp(-0.5 * step * step / (deviation * deviation));
      sum += weight * values[static_cast<std::size_t>(index)];
      weights += weight;
    }
    result.push_back(sum / weights);
  }
  return result;
}

}  // namespace animaudit::motion
