#include "oracles/gesture/signal.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oracles/model/motion/linear_algebra.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::gesture {
namespace {

double inner(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Signal detrended(Signal values) {
  for (const Signal& polynomial : motion::orthonormal_polynomials(values.size(), 1)) {
    const double share = inner(values, polynomial);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] -= share * polynomial[i];
  }
  return values;
}

double correlation(std::span<const double> values, std::size_t lag) {
  const auto count = static_cast<double>(values.size() - lag);
  double early = 0;
  double late = 0;
  double early_squares = 0;
  double late_squares = 0;
  double products = 0;
  for (std::size_t i = lag; i < values.size(); ++i) {
    early += values[i - lag];
    late += values[i];
    early_squares += values[i - lag] * values[i - lag];
    late_squares += values[i] * values[i];
    products += values[i - lag] * values[i];
  }
  const double spread = (early_squares - early * early / count) * (late_squares - late * late / count);
  return spread > 0 ? (products - early * late / count) / std::sqrt(spread) : 0;
}

Signal sizes_of(std::span<const double> values) {
  Signal sizes;
  for (const double value : values)
    if (!std::isnan(value)) sizes.push_back(std::abs(value));
  return sizes.empty() ? Signal{0} : sizes;
}

}  // namespace

double peak_of(std::span<const double> values) {
  const Signal sizes = sizes_of(values);
  return *std::max_element(sizes.begin(), sizes.end());
}

double magnitude_of(std::span<const double> values) { return motion::percentile(sizes_of(values), 95); }

Signal without_gaps(Signal values) {
  std::optional<std::size_t> last;
  for (std::size_t next = 0; next <= values.size(); ++next) {
    if (next < values.size() && std::isnan(values[next])) continue;
    const double to = next < values.size() ? values[next] : last ? values[*last] : 0;
    for (std::size_t i = last ? *last + 1 : 0; i < next; ++i)
      values[i] =
          last ? std::lerp(values[*last], to, static_cast<double>(i - *last) / static_cast<double>(next - *last)) : to;
    last = next;
  }
  return values;
}

Signal smoothed(const Signal& values, Smoothing smoothing) {
  if (values.empty()) return values;
  const std::size_t window = std::min(smoothing.window, (values.size() - 1) | 1U);
  if (window <= smoothing.order) return values;
  const std::vector<Signal> basis = motion::orthonormal_polynomials(window, smoothing.order);
  Signal result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t first = std::min(i - std::min(i, window / 2), values.size() - window);
    for (const Signal& polynomial : basis)
      result[i] += inner(polynomial, std::span(values).subspan(first)) * polynomial[i - first];
  }
  return result;
}

Signal moving_mean(const Signal& values, double frames) {
  Signal sums(values.size() + 1);
  std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
  const auto widest = static_cast<std::size_t>(std::min(frames / 2, static_cast<double>(values.size())));
  Signal means(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t half = std::min({widest, i, values.size() - 1 - i});
    means[i] = (sums[i + half + 1] - sums[i - half]) / static_cast<double>(2 * half + 1);
  }
  return means;
}

std::optional<double> cycle_period(const Signal& values) {
  // The search is quadratic, and no gesture has a cycle this long.
  constexpr std::size_t longest = 2000;
  if (values.size() < 6) return std::nullopt;
  const Signal level = detrended(values);
  if (peak_of(level) <= 1e-9 * peak_of(values)) return std::nullopt;
  double before = correlation(level, 1);
  double here = correlation(level, 2);
  for (std::size_t lag = 2; lag <= std::min(values.size() / 2, longest); ++lag) {
    const double after = correlation(level, lag + 1);
    if (here > 0.5 && here > before && here >= after)
      return static_cast<double>(lag) + (before - after) / (2 * (before - 2 * here + after));
    before = here;
    here = after;
  }
  return std::nullopt;
}

std::vector<std::size_t> reduced(const Signal& values, double tolerance) {
  // Of two points that are equally far the first is kept, whatever the last digits of the smoothing.
  constexpr double rounding = 1e-9;
  if (values.empty()) return {};
  std::vector<std::size_t> kept{0};
  std::vector<std::size_t> ahead(values.size() > 1 ? 1 : 0, values.size() - 1);
  while (!ahead.empty()) {
    const std::size_t from = kept.back();
    const std::size_t to = ahead.back();
    std::size_t farthest = to;
    double distance = tolerance;
    for (std::size_t i = from + 1; i < to; ++i) {
      const double off =
          std::abs(values[i] -
                   std::lerp(values[from], values[to], static_cast<double>(i - from) / static_cast<double>(to - from)));
      if (off <= distance + rounding) continue;
      farthest = i;
      distance = off;
    }
    if (farthest != to) {
      ahead.push_back(farthest);
    } else {
      kept.push_back(to);
      ahead.pop_back();
    }
  }
  return kept;
}

std::size_t count_swings(std::span<const double> values, double least) {
  std::size_t swings = 0;
  int direction = 0;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
    const int now = direction <= 0 && value - low >= least    ? 1
                    : direction >= 0 && high - value >= least ? -1
                                                              : direction;
    if (now == direction) continue;
    ++swings;
    direction = now;
    low = high = value;
  }
  return swings;
}

int direction_of(std::span<const double> values) {
  const double half = peak_of(values) / 2;
  const auto swing = std::find_if(values.begin(), values.end(), [&](double value) { return std::abs(value) > half; });
  return swing != values.end() && *swing < 0 ? -1 : 1;
}

}  // namespace animaudit::gesture
