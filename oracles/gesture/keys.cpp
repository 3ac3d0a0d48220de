#include "oracles/gesture/keys.hpp"

#include <cmath>

namespace animaudit::gesture {

bool keys_ascend(const Keys& keys) {
  return std::adjacent_find(keys.begin(), keys.end(), [](Point a, Point b) { return b[0] <= a[0]; }) == keys.end();
}

double value_at(const Keys& keys, double frame) {
  const auto next = std::partition_point(keys.begin(), keys.end(), [&](Point key) { return key[0] <= frame; });
  if (next == keys.begin() || next == keys.end()) return next == keys.begin() ? keys.front()[1] : keys.back()[1];
  const Point from = *std::prev(next);
  return std::lerp(from[1], (*next)[1], (frame - from[0]) / ((*next)[0] - from[0]));
}

Signal values_of(const Keys& keys) {
  Signal values;
  values.reserve(keys.size());
  for (const Point& key : keys) values.push_back(key[1]);
  return values;
}

Keys scaled_keys(Keys keys, double factor) {
  for (Point& key : keys) key[1] *= factor;
  return keys;
}

Keys keys_ending_at(Keys keys, double frame) {
  const double value = value_at(keys, frame);
  std::erase_if(keys, [&](Point key) { return key[0] >= frame; });
  keys.push_back({frame, value});
  return keys;
}

Keys clamped_keys(const Keys& keys, Range limit) {
  Keys within;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [to_frame, to] = keys[i];
    const auto [from_frame, from] = keys[i > 0 ? i - 1 : 0];
    for (const double bound : from < to ? std::array{limit.low, limit.high} : std::array{limit.high, limit.low}) {
      if ((from < bound) == (to < bound)) continue;
      const double frame = std::round(std::lerp(from_frame, to_frame, (bound - from) / (to - from)));
      if (frame > within.back()[0] && frame < to_frame) within.push_back({frame, bound});
    }
    within.push_back({to_frame, limit.clamp(to)});
  }
  return within;
}

Keys closed_loop(Keys keys) {
  // A track that is too long to be wired is refused there.
  constexpr double longest_track = 1e6;
  if (keys.size() < 2 || keys.back()[0] > longest_track) return keys;
  double fastest = 0;
  for (std::size_t i = 1; i < keys.size(); ++i)
    fastest = std::max(fastest, std::abs(keys[i][1] - keys[i - 1][1]) / (keys[i][0] - keys[i - 1][0]));
  const Point end{keys.back()[0], keys.front()[1]};
  // The way back may take up to half the track, and is made faster if that is not enough.
  double frames = 1;
  while (frames + 1 <= end[0] / 2 && std::abs(value_at(keys, end[0] - frames) - end[1]) > fastest * frames) ++frames;
  keys = keys_ending_at(std::move(keys), end[0] - frames);
  keys.push_back(end);
  return keys;
}

Keys keys_of(const Spec& spec, Range limit, double length) {
  if (!spec.keys.empty()) return clamped_keys(spec.keys, limit);
  const double dur = std::max(4.0, std::round(spec.dur));
  const double out = limit.clamp(spec.direction * spec.mag);
  if (spec.pattern == Pattern::hold) return {{0, 0}, {std::round(0.35 * dur), out}};
  if (spec.pattern == Pattern::pulse) return {{0, 0}, {std::round(dur / 2), out}, {dur, 0}};
  // Whole cycles only, so that the track ends at rest. They join without a stop there.
  Keys keys{{0, 0}};
  const int cycles = std::max(1, static_cast<int>(length / dur));
  for (int cycle = 0; cycle < cycles; ++cycle)
    keys.insert(keys.end(), {{cycle * dur + std::round(dur / 4), out},
                             {cycle * dur + dur - std::round(dur / 4), limit.clamp(-spec.direction * spec.mag)}});
  keys.push_back({cycles * dur, 0});
  return keys;
}

double length_of(const Spec& spec) { return spec.keys.empty() ? spec.dur : spec.keys.back()[0]; }

}  // namespace animaudit::gesture
