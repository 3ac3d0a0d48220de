#include "checks/tensor/array_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "checks/motion/differences.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

/// A pickle may hold thousands.
class ArraysByName {
 public:
  explicit ArraysByName(const Numbers& numbers) {
    for (const Numbers::Array& array : numbers.arrays) all_.emplace(array.name, &array);
  }
  const Numbers::Array* namesake_of(const Numbers::Array& array) const {
    return all_.contains(array.name) ? all_.at(array.name) : nullptr;
  }

 private:
  std::map<std::string_view, const Numbers::Array*> all_;
};

/// Whether the poses of the two are compared in place of their values.
bool are_both_motion(const Numbers::Array& then, const Numbers::Array& now) {
  return now.is_motion && (then.is_motion || (!then.make_values && !then.make_part && then.values.empty()));
}

bool differs_only_in_length(const Numbers::Array& then, const Numbers::Array& now) {
  return now.is_rest && now.shape.size() > 1 && then.shape.size() == now.shape.size() &&
         std::equal(then.shape.begin() + 1, then.shape.end(), now.shape.begin() + 1);
}

double limit_for(const Numbers::Array& array, double largest, const Context& context) {
  if (array.unit == Numbers::Array::Unit::radians) return context.number(turn_tolerance) * motion::radians_per_degree;
  return array.unit == Numbers::Array::Unit::ratio ? context.number(ratio_tolerance)
                                                   : largest * context.number(value_tolerance);
}

std::string spelt(float value, const Numbers::Array& array) {
  constexpr int digits = 6;
  constexpr int digits_with_origin = 14;
  return text::figure(value + array.origin, array.origin == 0 ? digits : digits_with_origin);
}

std::string place_in(const Numbers::Array& array, std::size_t position) {
  if (array.place_of) return array.place_of(position);
  std::vector<std::size_t> index = array.shape;
  for (auto extent = index.rbegin(); extent != index.rend(); ++extent)
    position /= std::exchange(*extent, position % std::max<std::size_t>(*extent, 1));
  return text::shape(index);
}

struct ValueDifference {
  double largest = 1e-30;  ///< of the old values
  double coarsest = 0;     ///< the largest of the new ones
  bool are_whole = true;
  double worst = 0;
  std::size_t position = 0;
};

/// None between arrays with unlike counts of values, which `compare_shapes` reports.
ValueDifference difference_of(const Numbers::Array& then, const Numbers::Array& now) {
  Numbers::Values old_values(then);
  Numbers::Values new_values(now);
  ValueDifference found;
  if (old_values.size() != new_values.size()) return found;
  for (std::size_t first = 0; first < old_values.size(); first += Numbers::Values::part_size) {
    const std::span<const float> old_part = old_values.part_from(first);
    const std::span<const float> new_part = new_values.part_from(first);
    for (std::size_t i = 0; i < old_part.size(); ++i) {
      const double a = old_part[i];
      const double b = new_part[i] + (now.origin - then.origin);
      if (std::isfinite(a)) found.largest = std::max(found.largest, std::abs(a));
      if (std::isfinite(new_part[i])) found.coarsest = std::max<double>(found.coarsest, std::abs(new_part[i]));
      found.are_whole &= (a == std::floor(a) && b == std::floor(b)) || std::isnan(a);
      const double off = a == b || (std::isnan(a) && std::isnan(b)) ? 0
                         : std::isnan(a - b)                        ? HUGE_VAL
                                                                    : std::abs(a - b);
      if (off > found.worst) std::tie(found.worst, found.position) = std::pair(off, first + i);
    }
  }
  return found;
}

void compare_shapes(const Numbers& before, const Numbers& after, std::optional<Severity> of_a_new_one,
                    Context& context) {
  const auto report = [&](const Numbers::Array& array, const std::string& change) {
    context.report({.message = fmt::format("{} {}", array.name, change),
                    .subject = array.name,
                    .weight = std::numeric_limits<double>::infinity()});
  };
  const ArraysByName new_arrays(after);
  for (const Numbers::Array& then : before.arrays) {
    const Numbers::Array* now = new_arrays.namesake_of(then);
    if (now == nullptr) {
      report(then, "is gone");
    } else if (now->shape != then.shape) {
      if (!differs_only_in_length(then, *now))
        report(then, fmt::format("went from {} to {}", text::shape(then.shape), text::shape(now->shape)));
    } else if (!are_both_motion(then, *now) && Numbers::Values(*now).size() != Numbers::Values(then).size()) {
      report(then, "holds another kind of data");
    } else if (now->text != then.text) {
      report(then, fmt::format("went from {} to {}", then.text, now->text));
    }
  }
  const ArraysByName old_arrays(before);
  for (const Numbers::Array& now : after.arrays)
    if (old_arrays.namesake_of(now) == nullptr)
      context.report({.message = now.name + " is new", .subject = now.name, .severity = of_a_new_one});
}

}  // namespace

void report_shape_changes(const Numbers& before, const Numbers& after, Context& context) {
  compare_shapes(before, after, Severity::note, context);
}

void report_series_changes(const Numbers& before, const Numbers& after, Context& context) {
  compare_shapes(before, after, std::nullopt, context);
}

void report_value_changes(const Numbers& before, const Numbers& after, Context& context) {
  const ArraysByName new_arrays(after);
  for (const Numbers::Array& then : before.arrays) {
    const Numbers::Array* now = new_arrays.namesake_of(then);
    if (now == nullptr || now->shape != then.shape || are_both_motion(then, *now)) continue;
    const auto [largest, coarsest, are_whole, worst, position] = difference_of(then, *now);
    // Whole numbers count or name something, so the next one is another thing altogether.
    const double rounding = std::max(largest, coarsest) * std::numeric_limits<float>::epsilon() / 2;
    const double limit = std::max(rounding, std::min(are_whole ? 0.5 : HUGE_VAL, limit_for(*now, largest, context)));
    if (worst <= limit) continue;
    context.report({.message = fmt::format("{} went from {} to {}{}", then.name,
                                           spelt(Numbers::Values(then).part_from(position)[0], then),
                                           spelt(Numbers::Values(*now).part_from(position)[0], *now),
                                           now->shape.empty() ? "" : " at " + place_in(*now, position)),
                    .subject = then.name,
                    .measured = worst,
                    .limit = limit,
                    .weight = worst / limit});
  }
}

}  // namespace animaudit::checks
