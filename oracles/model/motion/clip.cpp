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

void Clip::measure(std::size_t joint, Activity& activity) const {
  const std::size_t frames = activity.frame_count();
  Tracks& rows = activity.rows_;
  TracksIn<4> rotations = motion_.tracks().in<4>(motion_.rotation_row(joint));
  TracksIn<3> places = path(joint);
  if (activity.stride() > 1) {
    std::size_t row = Activity::sample_row;
    const auto pick = [&](const float*& track) {
      float* picked = rows.row(row++);
      const float* from = track + activity.in_clip(0);
      for (std::size_t frame = 0, stride = activity.stride(); frame < frames; ++frame)
        picked[frame] = from[frame * stride];
      track = picked;
    };
    std::for_each(rotations.begin(), rotations.end(), pick);
    std::for_each(places.begin(), places.end(), pick);
  }
  kernels::rotation_steps(rotations, frames - 1, rows.out<3>(0));
  kernels::lengths(rows.in<3>(0), frames - 1, rows.row(Activity::turn_row));
  kernels::reversals(rows.in<3>(0), reversal_count(frames), rows.row(Activity::reversal_row));
  kernels::step_lengths(places, frames - 1, rows.row(Activity::move_row));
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
  if (summaries_.empty()) {
    summaries_.resize(joints().size());
    Activity activity(frame_count());
    const std::size_t reversals = reversal_count(frame_count());
    for (std::size_t j = 0; j < joints().size() && frame_count() > 1; ++j) {
      measure(j, activity);
      const float* reversal = activity.rows_.row(Activity::reversal_row);
      summaries_[j] = {
          .peak_turn = kernels::largest(activity.rows_.row(Activity::turn_row), frame_count() - 1),
          .peak_move = kernels::largest(activity.rows_.row(Activity::move_row), frame_count() - 1),
          .peak_reversal = activity.peak_reversal(),
          .mean_reversal = reversals > 0 ? kernels::sum(reversal, reversals) / static_cast<double>(reversals) : 0};
    }
  }
  return summaries_[joint];
}

const FootingResult& Clip::footing() const {
  if (!footing_) footing_ = find_footing(*this, anatomy_.feet, std::nullopt);
  return *footing_;
}

}  // namespace animaudit::motion
