#include "oracles/model/motion/clip.hpp"

#include <algorithm>

#include "oracles/model/motion/human.hpp"
#include "oracles/model/motion/kernels.hpp"
#include "oracles/model/motion/lead_in.hpp"

namespace animaudit::motion {
namespace {

std::size_t reversal_count(std::size_t frames) { return frames > 3 ? frames - 3 : 0; }

}  // namespace

double Activity::peak_reversal() const { return kernels::largest(rows_.row(reversal_row), reversal_count(frames_)); }

std::optional<std::string> Clip::objection(const Motion& motion) {
  if (motion.joints().empty()) return "the skeleton has no joint";
  if (!misplaced_joints(motion.joints()).empty()) return "a joint comes before its parent";
  if (!is_valid_frame_time(motion.frame_time())) return "the frame time is not valid";
  for (std::size_t j = 0; j < motion.joints().size(); ++j)
    if (!has_finite_offsets(motion.joints()[j]) || !non_finite_frames(motion, j).empty())
      return "the motion holds NaN or infinity";
  return std::nullopt;
}

template <std::size_t Count>
TracksIn<Count> Activity::picked(TracksIn<Count> tracks) {
  for (std::size_t i = 0; i < Count; ++i) {
    const float* from = tracks[i] += phase_;
    if (stride_ == 1) continue;
    float* to = rows_.row(sample_row + i);
    for (std::size_t frame = 0, stride = stride_; frame < frames_; ++frame) to[frame] = from[frame * stride];
    tracks[i] = to;
  }
  return tracks;
}

void Clip::measure_turns(std::size_t joint, Activity& activity) const {
  const std::size_t frames = activity.frame_count();
  Tracks& rows = activity.rows_;
  kernels::rotation_steps(activity.picked(motion_.tracks().in<4>(motion_.rotation_row(joint))), frames - 1,
                          rows.out<3>(0));
  kernels::lengths(rows.in<3>(0), frames - 1, rows.row(Activity::turn_row));
  kernels::reversals(rows.in<3>(0), reversal_count(frames), rows.row(Activity::reversal_row));
}

void Clip::measure(std::size_t joint, Activity& activity) const {
  measure_turns(joint, activity);
  kernels::step_lengths(activity.picked(path(joint)), activity.frame_count() - 1,
                        activity.rows_.row(Activity::move_row));
}

std::size_t Clip::frames_per_tick() const {
  constexpr double ticks_per_second = 30;
  constexpr double most = 64;
  return static_cast<std::size_t>(std::clamp(std::round(fps() / ticks_per_second), 1.0, most));
}

std::size_t Clip::lead_in() const {
  if (!lead_in_) lead_in_ = find_lead_in(*this);
  return *lead_in_;
}

const Human* Clip::human() const {
  if (!human_) {
    std::optional<Human> found = find_human(*this);
    human_ = found ? std::make_shared<const Human>(std::move(*found)) : nullptr;
  }
  return human_->get();
}

const ActivitySummary& Clip::summary(std::size_t joint) const {
  if (!summaries_.empty()) return summaries_[joint];
  // A stretch stays in the nearest cache. Each takes in the three frames that its last reversal needs.
  constexpr std::size_t stretch = 512;
  constexpr std::size_t overlap = 3;
  summaries_.resize(joints().size());
  Activity part(std::min(stretch + overlap, frame_count()));
  const auto reversals = static_cast<double>(std::max<std::size_t>(1, reversal_count(frame_count())));
  for (std::size_t j = 0; j < joints().size(); ++j) {
    ActivitySummary& sum = summaries_[j];
    for (part.phase_ = 0; part.phase_ + 1 < frame_count(); part.phase_ += stretch) {
      part.frames_ = std::min(stretch + overlap, frame_count() - part.phase_);
      measure(j, part);
      const auto peak = [&](std::size_t row) { return kernels::largest(part.rows_.row(row), part.frames_ - 1); };
      sum.peak_turn = std::max<double>(sum.peak_turn, peak(Activity::turn_row));
      sum.peak_move = std::max<double>(sum.peak_move, peak(Activity::move_row));
      sum.peak_reversal = std::max(sum.peak_reversal, part.peak_reversal());
      sum.mean_reversal +=
          kernels::sum(part.rows_.row(Activity::reversal_row), reversal_count(part.frames_)) / reversals;
    }
  }
  return summaries_[joint];
}

const FootingResult& Clip::footing() const {
  if (!footing_) footing_ = find_footing(*this, anatomy_.feet, std::nullopt);
  return *footing_;
}

}  // namespace animaudit::motion
