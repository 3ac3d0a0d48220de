#pragma once

// The plots and lanes under a clip on the page.

#include <functional>

#include "oracles/motion/clip.hpp"
#include "oracles/skin/views.hpp"
#include "reports/playback/playback.hpp"

namespace animaudit::reports {

/// One clip, with what lies beside it. A pointer is null where the asset has no such view.
struct ShownClip {
  const motion::Clip* clip = nullptr;
  const motion::Clip* old = nullptr;
  const skin::SkinnedClip* skinned = nullptr;
  std::vector<const checks::Finding*> findings;
  std::vector<std::size_t> frames;
};

/// The measured values of a clip: one plot for each kind of finding on each joint, then those of the whole body.
Json plots_of(const ShownClip& shown);

/// The runs of frames with one label; an empty label is no run.
Json lane_of(const std::string& name, std::span<const std::size_t> frames,
             const std::function<std::string(std::size_t)>& label);

}  // namespace animaudit::reports
