#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/model/motion/geometry.hpp"
#include "oracles/model/motion/humanoid_names.hpp"

// The parts of a body that we measure, and where each pose model keeps them.
namespace animaudit::landmarks {

/// The first 17 are COCO's, in its order. Each right part follows its left one.
enum Part : std::uint8_t {
  nose,
  left_eye,
  right_eye,
  left_ear,
  right_ear,
  left_shoulder,
  right_shoulder,
  left_elbow,
  right_elbow,
  left_wrist,
  right_wrist,
  left_hip,
  right_hip,
  left_knee,
  right_knee,
  left_ankle,
  right_ankle,
  neck,
  head,
  left_brow,
  right_brow,
  left_eye_corner,
  right_eye_corner,
  upper_lip,
  lower_lip,
  part_count,
  /// The index fingers have no names, since goldens know their points by number.
  left_finger = part_count,
  right_finger
};

using motion::both_sides;
using motion::left;
using motion::right;
using motion::Side;

constexpr Part on_side(Part left_part, Side side) { return static_cast<Part>(unsigned{left_part} + unsigned{side}); }

inline constexpr double unseen = std::numeric_limits<double>::quiet_NaN();

/// One frame. A part that was not seen is NaN. In a picture, y points down and z is 0.
using Pose = std::array<motion::Vec3, right_finger + 1>;
using Poses = std::vector<Pose>;

Pose unseen_pose();
inline bool is_seen(motion::Vec3 point) { return !std::isnan(point.x); }
inline motion::Vec3 between_shoulders(const Pose& pose) { return (pose[left_shoulder] + pose[right_shoulder]) * 0.5; }

/// "left wrist".
std::string_view name_of(Part part);
/// By any usual spelling, such as LEFT_WRIST, LWrist or wrist_l.
std::optional<Part> part_named(std::string_view name);
/// The name of each point of the usual model with so many; empty if there is none. A point that is no Part is numbered.
std::vector<std::string> names_by_count(std::size_t count);
/// The point on that index finger, if the names are those of a usual model that has one.
std::optional<std::size_t> finger_among(const std::vector<std::string>& names, Side side);

/// NaN is passed over, and is the result if nothing is left.
double percentile_of(std::span<const double> values, double percent);
inline double median_of(std::span<const double> values) { return percentile_of(values, 50); }

template <class Measure>
std::vector<double> over(std::span<const Pose> poses, Measure measure) {
  std::vector<double> values;
  values.reserve(poses.size());
  for (const Pose& pose : poses) values.push_back(measure(pose));
  return values;
}

/// Shoulder to elbow to wrist: the median over the frames, and the mean of both arms. NaN if no arm is ever whole.
double arm_length(std::span<const Pose> poses);
/// The arm's length or, if that is unseen or foreshortened, what the shoulders and the trunk suggest. NaN without them.
double body_size(std::span<const Pose> poses);

}  // namespace animaudit::landmarks
