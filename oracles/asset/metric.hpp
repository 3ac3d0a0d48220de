#pragma once

// The figures that reports give for an asset.

#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/frame_range.hpp"

namespace animaudit {

/// A figure measured on an asset.
struct Metric {
  std::string name;
  double value = 0;
  std::string unit;
  /// Set for a quality figure, where lower is better: a change smaller than this means nothing.
  std::optional<double> noise;
  std::optional<FrameRange> frames;
};

using Metrics = std::vector<Metric>;

}  // namespace animaudit
