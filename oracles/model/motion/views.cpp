#include "oracles/model/motion/views.hpp"

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/figures.hpp"

namespace animaudit::motion {
namespace {

void add_quality_figures(const Clip& clip, Metrics& metrics) {
  // Four decimals hide the last bits, which depend on the processor's vector instructions.
  const auto add = [&](const char* name, double value, const char* unit, double noise, FrameRange frames) {
    metrics.push_back({name, std::round(value * 1e4) / 1e4, unit, noise, frames});
  };
  double peak_turn = 0;
  double jitter = 0;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (clip.anatomy().is_detail[j]) continue;
    peak_turn = std::max(peak_turn, clip.summary(j).peak_turn);
    jitter = std::max(jitter, clip.summary(j).mean_reversal);
  }
  if (clip.frame_count() > 1) add("peak_turn", peak_turn, "°/frame", 1, clip.motion().all_frames());
  if (clip.frame_count() > 3) add("jitter", jitter, "°/frame²", 0.2, clip.motion().all_frames());
  if (const auto& footing = clip.footing().footing; footing && footing->slide)
    add("foot_slide", footing->slide->speed, "S/s", 0.03, footing->slide->frames);
}

}  // namespace

MotionViews::MotionViews(const Motion& motion, std::optional<std::string> objection)
    : motion_(motion), objection_(objection ? std::move(objection) : Clip::objection(motion)) {
  if (!objection_) clip_.emplace(motion);
}

Views MotionViews::missing(const std::string& why_not) {
  return {View::missing<Motion>(why_not), View::missing<Clip>(why_not), View::missing<Metrics>(why_not)};
}

Views MotionViews::views() const {
  return {View::of(motion_), clip_ ? View::of(*clip_) : View::missing<Clip>(*objection_), View::of(metrics())};
}

const Metrics& MotionViews::metrics() const {
  if (metrics_) return *metrics_;
  const auto frames = static_cast<double>(motion_.frame_count());
  Metrics metrics{{"joints", static_cast<double>(motion_.joints().size())}, {"frames", frames}};
  if (is_valid_frame_time(motion_.frame_time())) {
    metrics.push_back({"fps", io::rounded(1 / motion_.frame_time(), 4)});
    metrics.push_back({"duration", io::rounded(std::max(frames - 1, 0.0) * motion_.frame_time(), 5), "s"});
  }
  if (clip_) {
    metrics.push_back({"size", io::rounded(clip_->size(), 5)});
    add_quality_figures(*clip_, metrics);
    for (Metric& figure : published_figures(*clip_)) metrics.push_back(std::move(figure));
  }
  return metrics_.emplace(std::move(metrics));
}

}  // namespace animaudit::motion
