#include "oracles/gesture/swing.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/gesture/signal.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::gesture {

using motion::Vec3;

Vec3 middle_of(const Path& path) {
  std::array<Signal, 2> axes;
  for (const Vec3 place : path)
    for (const std::size_t axis : {0U, 1U}) axes[axis].push_back(place[axis]);
  return {landmarks::median_of(axes[0]), landmarks::median_of(axes[1]), 0};
}

Vec3 main_axis(const Path& path) {
  const Vec3 middle = middle_of(path);
  double along = 0;
  double across = 0;
  for (const Vec3 place : path) {
    if (!landmarks::is_seen(place)) continue;
    const Vec3 off = place - middle;
    along += off.x * off.x - off.y * off.y;
    across += 2 * off.x * off.y;
  }
  const double angle = std::atan2(across, along) / 2;
  return {std::cos(angle), std::sin(angle), 0};
}

double swing_of(const Path& path, const Path& filmed) {
  const Vec3 axis = main_axis(filmed);
  Signal places;
  for (std::size_t at = 0; at < path.size(); ++at)
    if (landmarks::is_seen(filmed[at])) places.push_back(dot(path[at], axis));
  return landmarks::percentile_of(places, 95) - landmarks::percentile_of(places, 5);
}

double correlation_of(const Path& filmed, const Path& played, std::ptrdiff_t shift) {
  std::array<Vec3, 2> sums;
  std::array<double, 2> squares{};
  double products = 0;
  double count = 0;
  for (std::ptrdiff_t at = 0; at < std::ssize(filmed); ++at) {
    const Vec3 one = filmed[static_cast<std::size_t>(at)];
    const Vec3 other =
        played[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(at + shift, 0, std::ssize(played) - 1))];
    if (!landmarks::is_seen(one)) continue;
    sums = {sums[0] + one, sums[1] + other};
    squares = {squares[0] + dot(one, one), squares[1] + dot(other, other)};
    products += dot(one, other);
    ++count;
  }
  const double spread = (squares[0] - dot(sums[0], sums[0]) / count) * (squares[1] - dot(sums[1], sums[1]) / count);
  return spread > 1e-12 ? (products - dot(sums[0], sums[1]) / count) / std::sqrt(spread) : 0;
}

double SwingSearch::best() const {
  // An arm that cannot reach further is only flung about by a larger factor, so a change must earn its place.
  constexpr double cost_of_change = 0.05;
  const auto cost = [](const auto& tried) {
    return std::abs(std::log(tried.second)) + cost_of_change * std::abs(std::log(tried.first));
  };
  return std::ranges::min_element(sizes_, {}, cost)->first;
}

double SwingSearch::next() const {
  constexpr double close_enough = 1.15;
  constexpr double least_factor = 0.05;
  constexpr double largest_factor = 3;
  constexpr int digits = 3;
  const double nearest = best();
  if (const double size = sizes_.at(nearest); std::max(size, 1 / size) <= close_enough) return nearest;
  const auto crossing = std::ranges::adjacent_find(
      sizes_, [](const auto& one, const auto& other) { return (one.second > 1) != (other.second > 1); });
  double factor = 0;
  if (crossing != sizes_.end()) {
    factor = std::sqrt(crossing->first * std::next(crossing)->first);
  } else {
    const auto& [furthest, size] = sizes_.begin()->second > 1 ? *sizes_.begin() : *sizes_.rbegin();
    factor = std::clamp(furthest / size, least_factor, largest_factor);
  }
  factor = io::rounded(factor, digits);
  return sizes_.contains(factor) ? nearest : factor;
}

}  // namespace animaudit::gesture
