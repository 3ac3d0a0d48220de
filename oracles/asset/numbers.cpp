#include "oracles/asset/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "oracles/io/json_whole.hpp"

namespace animaudit {
double origin_for(std::span<const double> values) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  constexpr double least_origin = 1000;
  constexpr double largest_origin = 1e30;
  constexpr double least_ratio = 100;
  return low > least_origin && low < largest_origin && low > least_ratio * (high - low) ? std::floor(low) : 0;
}

std::vector<float> floats_from(std::span<const double> values, double origin) {
  constexpr double largest_float = 1e38;
  std::vector<float> floats;
  floats.reserve(values.size());
  for (const double value : values)
    floats.push_back(static_cast<float>(std::abs(value) > largest_float ? value * HUGE_VAL : value - origin));
  return floats;
}

Numbers::Values::Values(const Array& array) : array_(array) {
  if (array.make_values) made_ = array.make_values();
}

std::span<const float> Numbers::Values::part_from(std::size_t first) {
  const std::size_t count = std::min(part_size, size() - first);
  return array_.make_part ? made_ = array_.make_part(first, count) : std::span(whole()).subspan(first, count);
}

// The values are stored as four planes of bytes, which compress far better than whole floats.
std::string Numbers::write(Json& summary, bool has_poses) const {
  std::string bulk;
  summary["holds"] = "every array";
  Json& list = summary["arrays"] = Json::array();
  for (const Array& array : arrays) {
    const Array none;
    Values values(array.is_motion && has_poses ? none : array);
    const std::size_t count = values.size();
    list.push_back({{"name", array.name}, {"shape", array.shape}, {"stored", count}});
    if (!array.text.empty()) list.back()["text"] = array.text;
    if (array.origin != 0) list.back()["origin"] = array.origin;
    if (array.is_rest) list.back()["rest"] = true;
    const std::size_t start = bulk.size();
    bulk.resize(start + 4 * count);
    for (std::size_t first = 0; first < count; first += Values::part_size) {
      const std::span<const float> part = values.part_from(first);
      for (unsigned plane = 0; plane < 4; ++plane)
        std::ranges::transform(part, &bulk[start + plane * count + first], [plane](float value) {
          return static_cast<char>(std::bit_cast<std::uint32_t>(value) >> (8 * plane));
        });
    }
  }
  return bulk;
}

Numbers Numbers::read(const Json& summary, std::string_view& bulk) {
  Numbers numbers;
  for (const Json& entry : summary.at("arrays")) {
    const auto count = io::whole_in(entry.at("stored"));
    if (count > bulk.size() / 4) throw std::runtime_error("its values are cut short");
    Array& array = numbers.arrays.emplace_back(Array{entry.at("name"), io::wholes_in(entry.at("shape"))});
    array.text = entry.value("text", "");
    array.origin = entry.value("origin", 0.0);
    array.is_rest = entry.contains("rest");
    array.values.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t bits = 0;
      for (unsigned plane = 0; plane < 4; ++plane)
        bits |= std::uint32_t{static_cast<unsigned char>(bulk[plane * count + i])} << (8 * plane);
      array.values.push_back(std::bit_cast<float>(bits));
    }
    bulk.remove_prefix(4 * count);
  }
  return numbers;
}

}  // namespace animaudit
