#include "oracles/model/motion/figures.hpp"

#include <algorithm>
#include <utility>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/kernels.hpp"

namespace animaudit::motion {
namespace {

constexpr int figure_digits = 4;

/// The papers' thresholds are in metres. Where the unit is unknown, it is the usual one that makes the body a person's
/// size, and failing that the body is taken for one.
double units_per_metre(const Clip& clip) {
  constexpr double person = 2.1;
  if (const auto metres = clip.motion().metres_per_unit) return 1 / *metres;
  for (const double units : {1.0, 100.0, 1000.0})
    if (clip.size() / units > person / 1.5 && clip.size() / units < person * 1.5) return units;
  return clip.size() / person;
}

double mean_jerk_of_joints(const Clip& clip) {
  double sum = 0;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) sum += clip.summary(j).mean_jerk;
  return sum / static_cast<double>(clip.joints().size()) * std::pow(clip.fps(), 3);
}

double skating_ratio(const Clip& clip, const Footing& footing, double metre) {
  constexpr double contact_height = 0.05;
  constexpr double least_speed = 0.5;
  constexpr double half_window = 0.1;  // two frames each way at 20 fps
  const std::size_t steps = clip.frame_count() - 1;
  const auto reach = static_cast<std::size_t>(std::min(std::round(half_window * clip.fps()), 1e3));
  std::vector<bool> skates(steps);
  Series lengths(steps);
  std::vector<double> sums(steps + 1);
  const Series level(clip.frame_count());
  const double to_speed = clip.fps() / metre;
  for (const std::size_t foot : footing.feet) {
    TracksIn<3> shadow = clip.path(foot);
    const float* heights = std::exchange(shadow[footing.up_axis], level.begin());
    kernels::step_lengths(shadow, steps, lengths.data());
    for (std::size_t t = 0; t < steps; ++t) sums[t + 1] = sums[t] + lengths[t] * to_speed;
    for (std::size_t t = 0; t < steps; ++t) {
      if (std::max(heights[t], heights[t + 1]) - footing.floor >= contact_height * metre ||
          sums[t + 1] - sums[t] <= least_speed)
        continue;
      const double window = sums[std::min(t + reach + 1, steps)] - sums[t - std::min(t, reach)];
      if (window / static_cast<double>(2 * reach + 1) > least_speed) skates[t] = true;
    }
  }
  return static_cast<double>(std::count(skates.begin(), skates.end(), true)) / static_cast<double>(steps);
}

}  // namespace

Metrics published_figures(const Clip& clip) {
  Metrics figures;
  const auto add = [&](const char* name, double value, const char* unit) {
    if (std::isfinite(value)) figures.push_back({name, io::rounded(value, figure_digits), unit});
  };
  if (clip.frame_count() > 3) add("jerk", mean_jerk_of_joints(clip), "units/s³");
  const std::optional<Footing>& footing = clip.footing().footing;
  if (!footing || clip.frame_count() < 2) return figures;
  const double metre = units_per_metre(clip);
  add("skating_ratio", skating_ratio(clip, *footing, metre), "");
  const std::size_t hips = common_ancestor(clip.joints(), footing->feet);
  Series lowest(clip.frame_count(), HUGE_VALF);
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    const float* heights = clip.positions().row(3 * j + footing->up_axis);
    // The nodes above the hips lie on the floor whatever the body does.
    if (clip.joints()[j].is_helper || j < hips) continue;
    kernels::keep_least(heights, lowest.size(), lowest.data());
  }
  constexpr double tolerance = 0.005;
  double under = 0;
  double over = 0;
  for (const double level : lowest)
    if (const double height = level - footing->floor; std::abs(height) > tolerance * metre)
      (height < 0 ? under : over) += std::abs(height) / static_cast<double>(lowest.size());
  add("penetration", under, "units");
  add("floating", over, "units");
  return figures;
}

std::optional<double> noise_of(const Metric& metric, const Metrics& all) {
  if (metric.noise) return metric.noise;
  const auto size = std::find_if(all.begin(), all.end(), [](const Metric& each) { return each.name == "size"; });
  if (size == all.end()) return std::nullopt;
  constexpr double least_ratio = 0.005;
  constexpr double least_length = 0.0005;
  constexpr double least_jerk = 0.2;
  if (metric.name == "skating_ratio") return least_ratio;
  if (metric.name == "penetration" || metric.name == "floating") return least_length * size->value;
  return metric.name == "jerk" ? std::optional(least_jerk * size->value) : std::nullopt;
}

}  // namespace animaudit::motion
