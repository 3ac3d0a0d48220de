#include "oracles/formats/lottie/schema.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::lottie {
namespace {

void add_numbers(const Json& value, std::vector<double>& numbers) {
  if (value.is_number()) numbers.push_back(value.get<double>());
  if (value.is_array())
    for (const Json& item : value) add_numbers(item, numbers);
  if (value.is_object())
    for (const char* key : {"v", "i", "o"}) add_numbers(field(value, key), numbers);
}

double cubic(double start, double out, double in, double end, double t) {
  const double rest = 1 - t;
  return rest * rest * (rest * start + 3 * t * out) + t * t * (3 * rest * in + t * end);
}

/// A handle has one number for all the dimensions, or one for each.
double handle(const Json& key, const char* side, const char* axis, std::size_t dimension) {
  const std::vector<double> numbers = numbers_in(field(field(key, side), axis));
  return numbers.empty() ? 0 : numbers[dimension < numbers.size() ? dimension : 0];
}

double eased(const Json& key, std::size_t dimension, double progress) {
  constexpr int halvings = 30;
  if (!field(key, "o").is_object() || !field(key, "i").is_object()) return progress;
  const double out = std::clamp(handle(key, "o", "x", dimension), 0.0, 1.0);
  const double in = std::clamp(handle(key, "i", "x", dimension), 0.0, 1.0);
  double low = 0;
  double high = 1;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (cubic(0, out, in, 1, middle) < progress ? low : high) = middle;
  }
  return cubic(0, handle(key, "o", "y", dimension), handle(key, "i", "y", dimension), 1, low);
}

/// A position moves along its curve by length, and not by the curve's parameter.
std::vector<double> along_path(const Json& key, std::vector<double> start, const std::vector<double>& end,
                               double share) {
  constexpr std::size_t steps = 64;
  std::vector<double> out = numbers_in(field(key, "to"));
  std::vector<double> in = numbers_in(field(key, "ti"));
  out.resize(2);
  in.resize(2);
  const auto at = [&, from = start](std::size_t axis, double step) {
    return cubic(from[axis], from[axis] + out[axis], end[axis] + in[axis], end[axis], step / steps);
  };
  std::vector<double> lengths{0};
  for (std::size_t step = 0; step < steps; ++step) {
    const auto here = static_cast<double>(step);
    lengths.push_back(lengths.back() + std::hypot(at(0, here + 1) - at(0, here), at(1, here + 1) - at(1, here)));
  }
  const double wanted = share * lengths.back();
  std::size_t step = 0;
  while (step + 1 < steps && lengths[step + 1] < wanted) ++step;
  const double piece = lengths[step + 1] - lengths[step];
  for (const std::size_t axis : {0U, 1U})
    start[axis] = at(axis, static_cast<double>(step) + (piece > 0 ? (wanted - lengths[step]) / piece : 0));
  return start;
}

bool is_curved(const Json& key) {
  std::vector<double> tangents = numbers_in(field(key, "to"));
  add_numbers(field(key, "ti"), tangents);
  return std::any_of(tangents.begin(), tangents.end(), [](double each) { return each != 0; });
}

}  // namespace

const Json& items(const Json& object, std::string_view key) {
  static const Json none = Json::array();
  const Json& value = field(object, key);
  return value.is_array() ? value : none;
}

double number(const Json& object, std::string_view key, double fallback) {
  const Json& value = field(object, key);
  if (value.is_number()) return value.get<double>();
  const auto spelt = value.is_string() ? io::parse_number(value.get_ref<const std::string&>()) : std::nullopt;
  return spelt && std::isfinite(*spelt) ? *spelt : fallback;
}

std::string word(const Json& object, std::string_view key) {
  const Json& value = field(object, key);
  return value.is_string() ? value.get<std::string>() : value.is_number() ? io::to_line(value) : "";
}

bool flag(const Json& object, std::string_view key) { return field(object, key) == true || number(object, key) == 1; }

int type_of(const Json& layer) {
  constexpr double largest = 1000;
  return static_cast<int>(std::clamp(number(layer, "ty", -1), -1.0, largest));
}

std::string expressions_in(const Json& json) {
  std::string expressions = field(json, "x").is_string() ? word(json, "x") : "";
  if (json.is_structured())
    for (const Json& item : json) expressions += expressions_in(item);
  return expressions;
}

const Json& keyframes_of(const Json& property) {
  const Json& keys = items(property, "k");
  return !keys.empty() && keys[0].is_object() && !keys[0].contains("v") ? keys : items(Json(), "k");
}

std::vector<double> numbers_in(const Json& value) {
  std::vector<double> numbers;
  add_numbers(value, numbers);
  return numbers;
}

std::vector<double> all_values(const Json& property) {
  if (keyframes_of(property).empty()) return numbers_in(field(property, "k"));
  std::vector<double> numbers;
  for (const Json& key : keyframes_of(property))
    for (const char* side : {"s", "e"}) add_numbers(field(key, side), numbers);
  return numbers;
}

std::vector<double> value_at(const Json& property, double frame) {
  const Json& keys = keyframes_of(property);
  if (keys.empty()) return numbers_in(field(property, "k"));
  std::size_t at = 0;
  for (std::size_t end = keys.size(); end - at > 1;) {
    const std::size_t middle = (at + end) / 2;
    (number(keys[middle], "t") <= frame ? at : end) = middle;
  }
  const Json& key = keys[at];
  std::vector<double> value = numbers_in(field(key, "s"));
  // Before Bodymovin 5.5, each keyframe has its own end, and the last has only a time.
  if (value.empty() && at > 0) return numbers_in(field(keys[at - 1], keys[at - 1].contains("e") ? "e" : "s"));
  const double start = number(key, "t");
  if (at + 1 == keys.size() || frame <= start || flag(key, "h")) return value;
  const std::vector<double> end = numbers_in(key.contains("e") ? field(key, "e") : field(keys[at + 1], "s"));
  const double progress = (frame - start) / (number(keys[at + 1], "t") - start);
  double share = eased(key, 0, progress);
  if (value.size() >= 2 && end.size() >= 2 && is_curved(key)) return along_path(key, value, end, share);
  for (std::size_t dimension = 0; dimension < std::min(value.size(), end.size()); ++dimension) {
    if (dimension > 0 && items(field(key, "o"), "x").size() > 1) share = eased(key, dimension, progress);
    value[dimension] += share * (end[dimension] - value[dimension]);
  }
  return value;
}

}  // namespace animaudit::lottie
