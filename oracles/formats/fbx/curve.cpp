#include "oracles/formats/fbx/curve.hpp"

#include <algorithm>

#include "oracles/model/motion/key_search.hpp"

namespace animaudit::fbx {
namespace {

using Key = Curve::Key;

double bezier(double inner_first, double inner_second, double end, double u) {
  return 3 * (1 - u) * u * ((1 - u) * inner_first + u * inner_second) + u * u * u * end;
}

double within(const std::vector<Key>& keys, double time) {
  const auto next = keys.begin() + static_cast<std::ptrdiff_t>(motion::first_key_after<Key>(
                                       keys, time, [](const Key& key) { return key.time; }));
  if (next == keys.begin()) return next->value;
  const Key& key = *std::prev(next);
  if (next == keys.end() || time == key.time || key.span == Key::Span::hold) return key.value;
  if (key.span == Key::Span::hold_next) return next->value;
  const double length = next->time - key.time;
  const double rise = next->value - key.value;
  double u = (time - key.time) / length;
  if (key.span == Key::Span::linear) return key.value + u * rise;
  if (key.out_weight != Key{}.out_weight || next->in_weight != Key{}.in_weight) {
    constexpr int halvings = 40;
    const double share = u;
    u = 0.5;
    for (int i = 2; i < halvings; ++i)
      u += std::ldexp(bezier(key.out_weight, 1 - next->in_weight, 1, u) < share ? 1.0 : -1.0, -i);
  }
  return key.value +
         bezier(key.out_weight * length * key.out_slope, rise - next->in_weight * length * next->in_slope, rise, u);
}

}  // namespace

double Curve::at(double time) const {
  const Key& first = keys.front();
  const Key& last = keys.back();
  const bool is_early = time < first.time;
  if (!is_early && time <= last.time) return within(keys, time);
  const Continuation& rule = is_early ? before : after;
  const Key& edge = is_early ? first : last;
  const double period = last.time - first.time;
  if (rule.type == 'K') return edge.value + (time - edge.time) * (is_early ? first.out_slope : last.in_slope);
  if ((rule.type != 'R' && rule.type != 'M' && rule.type != 'A') || !(period > 0) || rule.repetitions == 0)
    return edge.value;
  const double periods =
      std::min(std::abs(time - edge.time) / period, rule.repetitions < 0 ? HUGE_VAL : rule.repetitions);
  const double copy = periods == rule.repetitions ? periods : std::floor(periods) + 1;
  const double share = periods - (copy - 1);
  const bool runs_back = is_early != (rule.type == 'M' && std::fmod(copy, 2) == 1);
  const double shift = rule.type == 'A' ? copy * (last.value - first.value) * (is_early ? -1 : 1) : 0;
  return within(keys, first.time + period * (runs_back ? 1 - share : share)) + shift;
}

bool Curve::is_constant() const {
  const bool follows_slopes = keys.size() > 1 || before.type == 'K' || after.type == 'K';
  return std::all_of(keys.begin(), keys.end(), [&](const Key& key) {
    return key.value == keys.front().value && (!follows_slopes || (key.in_slope == 0 && key.out_slope == 0));
  });
}

bool Curve::is_stepped() const {
  return keys.size() > 1 &&
         std::all_of(keys.begin(), keys.end() - 1, [](const Key& key) { return key.span <= Key::Span::hold_next; });
}

}  // namespace animaudit::fbx
