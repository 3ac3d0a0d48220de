#pragma once

// The quality figures that papers report. docs/motion-data.md has their definitions and sources.

#include "oracles/asset/metric.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// `jerk`, and where there are feet `skating_ratio`, `penetration` and `floating`.
Metrics published_figures(const Clip& clip);

/// For a figure where lower is better, the change that is only rounding. Nothing for any other metric.
std::optional<double> noise_of(const Metric& metric, const Metrics& all);

}  // namespace animaudit::motion
