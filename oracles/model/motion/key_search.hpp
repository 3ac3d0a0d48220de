#pragma once

// Finds a time among the keys of a curve.

#include <algorithm>
#include <functional>
#include <span>

namespace animaudit::motion {

/// The place of the first key after `time`. There must be a key. Most keys are evenly spaced, so the places that this
/// gives are tried before any search.
template <class Key, class TimeOf = std::identity>
[[gnu::always_inline]] inline std::size_t first_key_after(std::span<const Key> keys, double time, TimeOf time_of = {}) {
  const auto is_passed = [&](const Key& key) { return std::invoke(time_of, key) <= time; };
  const double start = std::invoke(time_of, keys.front());
  const double share = (time - start) / (std::invoke(time_of, keys.back()) - start);
  if (share >= 0 && share < 1) {
    std::size_t next = static_cast<std::size_t>(share * static_cast<double>(keys.size() - 1)) + 1;
    if (next < keys.size() && is_passed(keys[next])) ++next;
    if (next < keys.size() && is_passed(keys[next - 1]) && !is_passed(keys[next])) return next;
  }
  return static_cast<std::size_t>(std::partition_point(keys.begin(), keys.end(), is_passed) - keys.begin());
}

}  // namespace animaudit::motion
