#pragma once

// The plots and lanes under a clip on the page.

#include <functional>

#include "oracles/model/motion/clip.hpp"
#include "oracles/model/skin/views.hpp"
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

/// The series that the rules gave for their findings, at `frames`.
Json plots_of_findings(std::span<const checks::Finding* const> findings, std::span<const std::size_t> frames);
/// Those, and then the plots of the whole body.
Json plots_of(const ShownClip& shown);

/// The runs of frames with one label; an empty label is no run.
Json lane_of(const std::string& name, std::span<const std::size_t> frames,
             const std::function<std::string(std::size_t)>& label);

}  // namespace animaudit::reports
