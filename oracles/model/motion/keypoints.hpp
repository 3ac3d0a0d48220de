#pragma once

// What the readers of 2D keypoints share: a point, and the files that hold one frame each.

#include <cstdint>
#include <optional>
#include <string_view>

namespace animaudit::motion {

/// A landmark that is less sure than this is no evidence.
inline constexpr float least_confidence = 0.3F;

struct Keypoint {
  float x = 0;
  float y = 0;
  float confidence = 0;

  bool is_seen() const { return confidence > 0; }
  /// Some tools move a point that they have lost to the image's corner, and keep its confidence.
  bool is_parked() const { return x == 0 && y == 0 && confidence >= least_confidence; }
  bool is_evidence() const { return confidence >= least_confidence && !is_parked(); }
  bool operator==(const Keypoint&) const = default;
};

/// The frame that a file's name stands for: the digits before `_keypoints`, or else the last digits.
std::optional<std::uint64_t> frame_number(std::string_view file_name);
/// Whether a file that begins so is one frame in OpenPose's layout, which other tools copy.
bool is_openpose_frame(std::string_view head);

}  // namespace animaudit::motion
