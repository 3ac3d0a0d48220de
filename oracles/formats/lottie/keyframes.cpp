#include "oracles/formats/lottie/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/formats/lottie/residue.hpp"
#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::lottie {

std::vector<bool> closings_of(const Json& property) {
  std::vector<bool> closings;
  const auto add = [&](const Json& value) {
    const Json& path = value.is_array() && !value.empty() ? value.front() : value;
    if (path.contains("v") && (closings.empty() || closings.back() != flag(path, "c")))
      closings.push_back(flag(path, "c"));
  };
  add(field(property, "k"));
  for (const Json& key : keyframes_of(property)) add(field(key, "s"));
  return closings;
}

Json unknown_in_keyframes(const Json& property) {
  Json unknown = Json::array();
  for (const Json& key : keyframes_of(property))
    if (Json rest = field_table().rest_of("keyframe", key); !rest.is_null()) unknown.push_back(std::move(rest));
  return unknown;
}

std::vector<double> frames_to_compare(const Json& before, const Json& after, double first, double end, double finest) {
  constexpr double most_steps_between_keys = 500;
  constexpr double latest = 1e9;
  if (!(first < end)) return {};
  const double last_shown = std::max(first, std::ceil(end) - 1);
  std::set<double> keys;
  for (const Json* side : {&before, &after})
    for (const Json& key : keyframes_of(*side))
      for (const double frame : {std::floor(number(key, "t")), std::ceil(number(key, "t"))})
        keys.insert(std::clamp(std::clamp(frame, -latest, latest), first, last_shown));
  if (keys.empty()) return {std::clamp(-latest, first, last_shown)};
  std::vector<double> frames{*keys.begin()};
  for (auto key = std::next(keys.begin()); key != keys.end(); ++key) {
    const double from = frames.back();
    const double step = finest * std::ceil((*key - from) / finest / most_steps_between_keys);
    for (int i = 1; from + i * step < *key - finest; ++i) frames.push_back(from + i * step);
    if (*key - finest > from) frames.push_back(*key - finest);
    frames.push_back(*key);
  }
  return frames;
}

}  // namespace animaudit::lottie
