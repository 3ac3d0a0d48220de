#include "oracles/model/motion/clip.hpp"

#include <algorithm>

#include "oracles/model/motion/human.hpp"
#include "oracles/model/motion/kernels.hpp"
#include "oracles/model/motion/lead_in.hpp"

namespace animaudit::motion {
namespace {

std::size_t reversal_count(std::size_t frames) { return frames > 3 ? frames - 3 : 0; }

/// Goes through a clip in stretches that stay in the nearest cache.
class Summariser {
 public:
  explicit Summariser(const Motion& motion) : summaries(motion.joints().size()), motion_(motion) {}

  /// Takes in what it can, now that so many frames have their positions.
  void add(const Tracks& positions, std::size_t known) {
    const auto share = 1 / static_cast<double>(std::max<std::size_t>(1, reversal_count(motion_.frame_count())));
    for (; start_ + 1 < known && (known == motion_.frame_count() || start_ + stretch + overlap <= known);
         start_ += stretch) {
      const std::size_t frames = std::min(stretch + overlap, known - start_);
      for (std::size_t j = 0; j < summaries.size(); ++j) {
        kernels::rotation_steps(motion_.tracks().in<4>(motion_.rotation_row(j), start_), frames - 1, steps_.out<3>(0));
        const kernels::StretchSummary part =
            kernels::summarise(steps_.in<3>(0), positions.in<3>(3 * j, start_), frames);
        ActivitySummary& sum = summaries[j];
        sum.peak_turn = std::max<double>(sum.peak_turn, part.peak_turn);
        sum.peak_move = std::max<double>(sum.peak_move, part.peak_move);
        sum.peak_reversal = std::max<double>(sum.peak_reversal, part.peak_reversal);
        sum.mean_reversal += part.summed_reversals * share;
        sum.mean_jerk += part.summed_jerks * share;
      }
    }
  }

  std::vector<ActivitySummary> summaries;

 private:
  /// Each stretch also takes in the three frames that its last reversal needs.
  static constexpr std::size_t overlap = 3;
  /// With those it has 257 frames, whose 256 steps fill whole vectors.
  static constexpr std::size_t stretch = 256 - 2;

  const Motion& motion_;
  Tracks steps_{3, stretch + overlap};
  std::size_t start_ = 0;
};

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

std::vector<FrameRange> Activity::reversals_over(double limit) const {
  const float* values = rows_.row(reversal_row);
  const std::size_t end = reversal_count(frames_);
  const float nearly = std::nextafter(static_cast<float>(limit), -1.0F);
  std::vector<FrameRange> runs;
  for (std::size_t at = 0; (at = kernels::first_over(values, at, end, nearly)) < end; ++at) {
    const std::size_t first = at;
    while (at < end && values[at] > limit) ++at;
    if (at > first) runs.push_back({first + 1, at});
  }
  return runs;
}

template <std::size_t Count>
TracksIn<Count> Activity::picked(TracksIn<Count> tracks) {
  for (std::size_t i = 0; i < Count; ++i) {
    const float* from = tracks[i] += phase_;
    if (stride_ == 1) continue;
    kernels::pick(from, stride_, frames_, rows_.row(sample_row + i));
    tracks[i] = rows_.row(sample_row + i);
  }
  return tracks;
}

void Clip::measure_turns(std::size_t joint, Activity& activity) const {
  const std::size_t frames = activity.frame_count();
  Tracks& rows = activity.rows_;
  if (rows.rows() == 0) rows = Tracks(Activity::sample_row + (activity.stride() > 1 ? 4 : 0), frames);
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
  Summariser summariser(motion_);
  if (!positions_)
    positions_ =
        world_positions(motion_, [&](const Tracks& made, std::size_t frames) { summariser.add(made, frames); });
  summariser.add(*positions_, frame_count());
  summaries_ = std::move(summariser.summaries);
  return summaries_[joint];
}

const FootingResult& Clip::footing() const {
  if (!footing_) footing_ = find_footing(*this, anatomy_.feet, std::nullopt);
  return *footing_;
}

}  // namespace animaudit::motion
