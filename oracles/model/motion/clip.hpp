#pragma once

// Sound motion, with what the quality rules derive from it.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oracles/model/motion/anatomy.hpp"
#include "oracles/model/motion/footing.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

struct Human;

/// How one joint moves from frame to frame. The arrays are reused from joint to joint, as a long clip has no room to
/// keep them all.
class Activity {
 public:
  explicit Activity(std::size_t frames) : frames_(frames) {}
  /// Of every `stride`th frame from `phase` on, as if the clip had a lower rate. Its frames are counted anew.
  Activity(std::size_t frames, std::size_t stride, std::size_t phase)
      : frames_((frames - phase + stride - 1) / stride), stride_(stride), phase_(phase) {}

  std::size_t frame_count() const { return frames_; }
  std::size_t stride() const { return stride_; }
  /// The clip's own number for one of these frames.
  std::size_t in_clip(std::size_t frame) const { return phase_ + frame * stride_; }

  /// Degrees between the local rotations of `frame - 1` and `frame`, from frame 1.
  double turn(std::size_t frame) const { return rows_.row(turn_row)[frame - 1]; }
  /// World distance covered in that step.
  double move(std::size_t frame) const { return rows_.row(move_row)[frame - 1]; }
  /// Where the angular accelerations at `frame` and `frame + 1` oppose, the smaller of them in degrees a frame squared;
  /// else 0. From frame 1 to the third last.
  double reversal(std::size_t frame) const { return rows_.row(reversal_row)[frame - 1]; }
  double peak_reversal() const;
  /// The runs of frames whose reversal is over the limit.
  std::vector<FrameRange> reversals_over(double limit) const;

 private:
  friend class Clip;
  static constexpr std::size_t turn_row = 3;  // after the three of the step vectors
  static constexpr std::size_t move_row = 4;
  static constexpr std::size_t reversal_row = 5;
  static constexpr std::size_t sample_row = 6;  // with a stride, the rotations or positions that were picked

  /// These frames of a clip's tracks.
  template <std::size_t Count>
  TracksIn<Count> picked(TracksIn<Count> tracks);

  Tracks rows_;  ///< made when the first joint is measured, which in a calm clip none is
  std::size_t frames_;
  std::size_t stride_ = 1;
  std::size_t phase_ = 0;
};

/// Lets a rule pass over a calm joint without measuring it again.
struct ActivitySummary {
  double peak_turn = 0;
  double peak_move = 0;
  double peak_reversal = 0;
  double mean_reversal = 0;
  double mean_jerk = 0;  ///< in units a frame cubed
};

/// Sound motion: finite, parents first, with a valid frame time. Derived data is computed on first use and kept, so a
/// Clip is for one thread at a time.
class Clip {
 public:
  /// Why `motion` cannot be a Clip, or nothing if it can.
  static std::optional<std::string> objection(const Motion& motion);
  /// `motion` raises no objection and outlives the Clip.
  explicit Clip(const Motion& motion) : motion_(motion), anatomy_(find_anatomy(motion)) {}

  const Motion& motion() const { return motion_; }
  const std::vector<Joint>& joints() const { return motion_.joints(); }
  std::size_t frame_count() const { return motion_.frame_count(); }
  double fps() const { return 1 / motion_.frame_time(); }
  const Anatomy& anatomy() const { return anatomy_; }
  double size() const { return anatomy_.size; }

  const Tracks& positions() const {
    if (!positions_) positions_ = world_positions(motion_);
    return *positions_;
  }
  /// For motion that was recorded as positions, which kinematics would only give back with rounding.
  void adopt_positions(Tracks recorded) const { positions_ = std::move(recorded); }
  Vec3 position(std::size_t joint, std::size_t frame) const { return positions().vec3(3 * joint, frame); }
  TracksIn<3> path(std::size_t joint) const { return positions().in<3>(3 * joint); }

  /// How many frames make a thirtieth of a second, and at least one. Limits were set at that rate.
  std::size_t frames_per_tick() const;
  /// The frames before the motion proper: a calibration pose and the blend out of it. Mostly 0.
  std::size_t lead_in() const;

  /// Needs two frames.
  void measure(std::size_t joint, Activity& activity) const;
  /// The same without the moves.
  void measure_turns(std::size_t joint, Activity& activity) const;
  const ActivitySummary& summary(std::size_t joint) const;
  /// With the feet and the up axis that the clip itself suggests.
  const FootingResult& footing() const;
  /// Null if the skeleton is not recognisably human.
  const Human* human() const;

 private:
  const Motion& motion_;
  Anatomy anatomy_;
  mutable std::optional<Tracks> positions_;
  mutable std::vector<ActivitySummary> summaries_;
  mutable std::optional<FootingResult> footing_;
  mutable std::optional<std::size_t> lead_in_;
  mutable std::optional<std::shared_ptr<const Human>> human_;
};

}  // namespace animaudit::motion
