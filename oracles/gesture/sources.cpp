#include "oracles/gesture/sources.hpp"

#include <cmath>

#include "oracles/io/number.hpp"

namespace animaudit::gesture {
Channels in_human_units(Channels in_arms, double human_arm_reach) {
  for (auto& [channel, values] : in_arms)
    for (double& value : values) value *= is_length(channel) ? human_arm_reach : 1;
  return in_arms;
}

Measured measure(Recording recording, Smoothing smoothing) {
  Measured measured{.frames = std::move(recording.frames)};
  for (const auto& [channel, magnitude] : recording.magnitudes) measured.channels[channel].magnitude = magnitude;
  std::map<std::string, Signal> pooled;
  for (const Channels& segment : recording.segments) {
    for (const auto& [channel, values] : segment) {
      pooled[channel].insert(pooled[channel].end(), values.begin(), values.end());
      Signal& strongest = measured.channels[channel].raw;
      if (strongest.empty() || magnitude_of(values) > magnitude_of(strongest)) strongest = values;
    }
  }
  for (const auto& [channel, values] : pooled) {
    Measurement& each = measured.channels[channel];
    each.magnitude = magnitude_of(values);
    each.fps = io::rounded(recording.fps, 5);
    each.frames_lost = static_cast<std::size_t>(
        std::count_if(each.raw.begin(), each.raw.end(), [](double value) { return std::isnan(value); }));
    each.raw = without_gaps(std::move(each.raw));
    each.smooth = smoothed(each.raw, smoothing);
    each.period = cycle_period(each.smooth);
  }
  return measured;
}

}  // namespace animaudit::gesture
