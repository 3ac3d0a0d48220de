#pragma once

// Takes whole numbers out of JSON safely.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "oracles/io/json.hpp"

namespace animaudit::io {

/// For a file that we stored. The library's own conversion of 1e300 to an integer is undefined. Throws std::exception.
template <class Whole = std::size_t>
Whole whole_in(const Json& json) {
  constexpr double largest_exact = 0x1p53;
  if (json.is_number_float())
    if (const auto value = json.get<double>(); value == std::floor(value) && std::abs(value) <= largest_exact)
      return whole_in<Whole>(static_cast<std::int64_t>(value));
  const bool fits = json.is_number_unsigned()
                        ? std::in_range<Whole>(json.get<std::uint64_t>())
                        : json.is_number_integer() && std::in_range<Whole>(json.get<std::int64_t>());
  if (!fits) throw std::runtime_error("it has " + to_line(json).substr(0, 40) + " where a whole number is due");
  return json.get<Whole>();
}

template <class Whole = std::size_t>
std::vector<Whole> wholes_in(const Json& list) {
  std::vector<Whole> all(list.size());
  std::transform(list.begin(), list.end(), all.begin(), whole_in<Whole>);
  return all;
}

}  // namespace animaudit::io
