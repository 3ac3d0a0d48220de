#pragma once

// The skeleton and the tracks that every format's motion becomes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "oracles/asset/frame_range.hpp"
#include "oracles/model/motion/joint.hpp"
#include "oracles/model/motion/tracks.hpp"

namespace animaudit::motion {

/// What a file's layout says of the world that its motion is in.
struct World {
  enum class Floor : std::uint8_t {
    unsaid,
    at_zero,
    anywhere,  ///< it is estimated from the feet
    none       ///< the coordinates are a camera's
  };

  Floor floor = Floor::unsaid;
  std::optional<std::size_t> up_axis;
};

/// Motion as written, whatever the format: it may hold NaN, and its parents may be in any order.
/// A joint's local transform is translation * rotation * scale.
class Motion {
 public:
  /// `frames` frames of the rest pose.
  Motion(std::vector<Joint> joints, double frame_time, std::size_t frames = 0);

  const std::vector<Joint>& joints() const { return joints_; }
  std::size_t frame_count() const { return frames_; }
  double frame_time() const { return frame_time_; }
  FrameRange all_frames() const { return {0, frames_ > 0 ? frames_ - 1 : 0}; }

  Quat rotation(std::size_t joint, std::size_t frame) const {
    const auto q = tracks_.in<4>(rotation_row(joint), frame);
    return {*q[0], *q[1], *q[2], *q[3]};
  }
  Vec3 translation(std::size_t joint, std::size_t frame) const;
  Vec3 scale(std::size_t joint, std::size_t frame) const;
  void set_rotation(std::size_t joint, std::size_t frame, Quat value);
  /// Only for a joint that translates, or scales.
  void set_translation(std::size_t joint, std::size_t frame, Vec3 value);
  void set_scale(std::size_t joint, std::size_t frame, Vec3 value);

  /// Each joint has four rows of rotation (w, x, y, z), then three of translation and three of scale if it has those.
  const Tracks& tracks() const { return tracks_; }
  Tracks& tracks() { return tracks_; }
  std::size_t rotation_row(std::size_t joint) const { return first_rows_[joint]; }
  std::size_t translation_row(std::size_t joint) const { return first_rows_[joint] + 4; }
  std::size_t scale_row(std::size_t joint) const {
    return translation_row(joint) + (joints_[joint].translates ? 3 : 0);
  }
  std::size_t end_row(std::size_t joint) const { return first_rows_[joint + 1]; }

  /// Whether any of those rows leaves its first value by more than `by`.
  bool varies(std::size_t first_row, std::size_t end_row, float by) const;

  /// Whether a frame after the first is exactly the one before it.
  bool repeats_the_last(std::size_t frame) const;

  /// A long clip is large, so it is never copied by accident.
  Motion copy() const;
  /// A copy for joints that translate and scale as its own do.
  Motion with_joints(std::vector<Joint> joints) const {
    Motion made = copy();
    made.joints_ = std::move(joints);
    return made;
  }
  void reserve(std::size_t frames);
  /// Adds frames whose tracks the caller then fills.
  void extend(std::size_t frames);

  /// The line on which a frame starts; 0 for a format without lines.
  std::size_t line_of(std::size_t frame) const { return frame < frame_lines_.size() ? frame_lines_[frame] : 0; }
  void set_frame_lines(std::vector<std::size_t> lines) { frame_lines_ = std::move(lines); }

  /// The file has only angles, so world positions are those of a stand-in body.
  bool bones_are_assumed = false;
  /// The file has the travel but no bones, so the body is one of average build, and its feet are a little off.
  bool bones_are_typical = false;
  /// For motion that was sampled from keys: the times of the first and the last.
  std::optional<std::pair<double, double>> keys;
  /// From a world with Y up and Z ahead to this one's, where the format says.
  Quat basis;
  /// Where the format says what its unit is.
  std::optional<double> metres_per_unit;
  /// By how much a game's import settings enlarge it.
  double import_scale = 1;
  /// False if those settings mirror it, or start it within its cycle.
  bool has_own_phase = true;
  World world;

  double duration() const { return keys ? keys->second : static_cast<double>(all_frames().last) * frame_time_; }

 private:
  std::vector<Joint> joints_;
  double frame_time_;
  std::size_t frames_ = 0;
  std::vector<std::size_t> first_rows_;
  Tracks tracks_;
  std::vector<std::size_t> frame_lines_;
};

/// Seconds a frame; real files span 1/240 to 1.
constexpr bool is_valid_frame_time(double seconds) { return seconds > 0 && seconds <= 1; }

/// The joints whose parent is not an earlier joint.
std::vector<std::size_t> misplaced_joints(const std::vector<Joint>& joints);
/// Whether following parents from `joint` comes back to it.
bool is_own_ancestor(const std::vector<Joint>& joints, std::size_t joint);
bool has_finite_offsets(const Joint& joint);
/// The runs of frames in which a joint's transform holds NaN or infinity.
std::vector<FrameRange> non_finite_frames(const Motion& motion, std::size_t joint);

}  // namespace animaudit::motion
