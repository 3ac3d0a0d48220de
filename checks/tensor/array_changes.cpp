#include "checks/tensor/array_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks/tensor/tensor_rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

const Numbers::Array* namesake(const Numbers& numbers, const Numbers::Array& array) {
  const auto found = std::find_if(numbers.arrays.begin(), numbers.arrays.end(),
                                  [&](const auto& other) { return other.name == array.name; });
  return found != numbers.arrays.end() ? &*found : nullptr;
}

}  // namespace

void report_shape_changes(const Numbers& before, const Numbers& after, Context& context) {
  for (const Numbers::Array& then : before.arrays) {
    const Numbers::Array* now = namesake(after, then);
    if (now != nullptr && now->shape == then.shape && now->all_values().size() == then.all_values().size()) continue;
    const std::string change = now == nullptr ? "is gone"
                               : now->shape == then.shape
                                   ? "holds another kind of data"
                                   : fmt::format("went from {} to {}", shape_text(then.shape), shape_text(now->shape));
    context.report({.message = fmt::format("{} {}", then.name, change),
                    .subject = then.name,
                    .weight = std::numeric_limits<double>::infinity()});
  }
  for (const Numbers::Array& now : after.arrays)
    if (namesake(before, now) == nullptr)
      context.report({.message = now.name + " is new", .subject = now.name, .severity = Severity::note});
}

void report_value_changes(const Numbers& before, const Numbers& after, Context& context) {
  for (const Numbers::Array& then : before.arrays) {
    const Numbers::Array* now = namesake(after, then);
    if (now == nullptr || now->shape != then.shape) continue;
    const std::vector<float> old_values = then.all_values();
    const std::vector<float> new_values = now->all_values();
    if (old_values.size() != new_values.size()) continue;
    double largest = 1e-30;
    double worst = 0;
    std::size_t position = 0;
    for (std::size_t i = 0; i < old_values.size(); ++i) {
      const double a = old_values[i];
      const double b = new_values[i];
      if (std::isfinite(a)) largest = std::max(largest, std::abs(a));
      const double off = a == b || (std::isnan(a) && std::isnan(b)) ? 0
                         : std::isnan(a - b)                        ? HUGE_VAL
                                                                    : std::abs(a - b);
      if (off > worst) std::tie(worst, position) = std::pair(off, i);
    }
    const double limit = largest * context.number(value_tolerance);
    if (worst <= limit) continue;
    std::vector<std::size_t> index = then.shape;
    std::size_t rest = position;
    for (auto extent = index.rbegin(); extent != index.rend(); ++extent)
      rest /= std::exchange(*extent, rest % std::max<std::size_t>(*extent, 1));
    context.report(
        {.message = fmt::format("{} went from {} to {} at {}", then.name, text::figure(old_values[position], 6),
                                text::figure(new_values[position], 6), shape_text(index)),
         .subject = then.name,
         .measured = worst,
         .limit = limit,
         .weight = worst / limit});
  }
}

}  // namespace animaudit::checks
