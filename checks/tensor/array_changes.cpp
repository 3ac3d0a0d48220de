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
  return now.is_motion && (then.is_motion || (!then.make_values && then.values.empty()));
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
    } else if (!are_both_motion(then, *now) && now->all_values().size() != then.all_values().size()) {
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
    const std::vector<float> old_values = then.all_values();
    const std::vector<float> new_values = now->all_values();
    if (old_values.size() != new_values.size()) continue;
    double largest = 1e-30;
    double worst = 0;
    double coarsest = 0;
    bool are_whole = true;
    std::size_t position = 0;
    for (std::size_t i = 0; i < old_values.size(); ++i) {
      const double a = old_values[i];
      const double b = new_values[i] + (now->origin - then.origin);
      if (std::isfinite(a)) largest = std::max(largest, std::abs(a));
      if (std::isfinite(new_values[i])) coarsest = std::max<double>(coarsest, std::abs(new_values[i]));
      are_whole &= (a == std::floor(a) && b == std::floor(b)) || std::isnan(a);
      const double off = a == b || (std::isnan(a) && std::isnan(b)) ? 0
                         : std::isnan(a - b)                        ? HUGE_VAL
                                                                    : std::abs(a - b);
      if (off > worst) std::tie(worst, position) = std::pair(off, i);
    }
    // Whole numbers count or name something, so the next one is another thing altogether.
    const double rounding = std::max(largest, coarsest) * std::numeric_limits<float>::epsilon() / 2;
    const double limit = std::max(rounding, std::min(are_whole ? 0.5 : HUGE_VAL, limit_for(*now, largest, context)));
    if (worst <= limit) continue;
    context.report({.message = fmt::format("{} went from {} to {}{}", then.name, spelt(old_values[position], then),
                                           spelt(new_values[position], *now),
                                           now->shape.empty() ? "" : " at " + place_in(*now, position)),
                    .subject = then.name,
                    .measured = worst,
                    .limit = limit,
                    .weight = worst / limit});
  }
}

}  // namespace animaudit::checks
