#pragma once

#include <functional>

#include "checks/context.hpp"
#include "oracles/formats/landmarks/tracking.hpp"

// The checks on a detector's steps from frame to frame, which the landmarks and openpose families share.
namespace animaudit::checks {

inline constexpr Option max_jump{.key = "max_jump",
                                 .unit = "L",
                                 .fallback = 0.75,
                                 .doc =
                                     "How far the centre of the person's points may move in one frame. L is the length "
                                     "of the torso for OpenPose, and of the arm for landmarks."};
inline constexpr Option min_swap{.key = "min_swap",
                                 .unit = "L",
                                 .fallback = 0.25,
                                 .doc =
                                     "The least mean movement of the limbs that can count as a swap. L is the length "
                                     "of the torso for OpenPose, and of the arm for landmarks."};

/// One person's points over a run of frames.
struct Footage {
  FrameRange frames;
  std::function<landmarks::Points(std::size_t)> points;
  /// Whether a frame directly follows the one before it.
  std::function<bool(std::size_t)> follows;
  /// A finding on some of the frames.
  std::function<Finding(FrameRange, std::string message, std::string subject)> finding_on;
  double size = 0;
  std::string_view size_name;  ///< such as "torso lengths"
};

/// `who` begins the message.
void report_jumps(const Footage& footage, Context& context, const char* subject, std::string_view who);
/// `limbs` is "arms" or "legs".
void report_swaps(const Footage& footage, Context& context, const char* limbs, const landmarks::LimbPair& points);

}  // namespace animaudit::checks
