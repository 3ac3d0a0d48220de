#pragma once

#include <array>
#include <map>
#include <string>

#include "oracles/gesture/signal.hpp"
#include "oracles/motion/motion.hpp"

// From where a performer's joints are to channels.
namespace animaudit::gesture {

/// `head_from` and `head_to` are the right and left eye in a video, and the neck and head in 3D.
enum Landmark : std::uint8_t {
  left_shoulder,
  right_shoulder,
  left_elbow,
  right_elbow,
  left_wrist,
  right_wrist,
  head_from,
  head_to,
  landmark_count
};

/// One frame. A point that was not seen is NaN. In a video, y points down and z is 0.
using Body = std::array<motion::Vec3, landmark_count>;
/// By channel, with NaN in the frames that give no evidence.
using Channels = std::map<std::string, Signal>;

Body unseen_body();

/// Lengths are in arms, shoulder to elbow to wrist.
Channels channels_in_video(const std::vector<Body>& frames);
/// As seen from where the performer faces at the start, with any axis up.
Channels channels_in_3d(const std::vector<Body>& frames);

/// Where a 2D layout has each landmark.
struct LandmarkLayout {
  std::string_view name;
  std::size_t points;
  std::array<std::size_t, landmark_count> index;
};

inline constexpr std::array<LandmarkLayout, 3> video_layouts{{{"coco17", 17, {5, 6, 7, 8, 9, 10, 2, 1}},
                                                              {"wholebody133", 133, {5, 6, 7, 8, 9, 10, 2, 1}},
                                                              {"mediapipe33", 33, {11, 12, 13, 14, 15, 16, 5, 2}}}};
inline constexpr std::array<std::size_t, landmark_count> smpl_landmarks{16, 17, 18, 19, 20, 21, 12, 15};
inline constexpr double least_confidence = 0.3;

/// Of the people in each frame, the one with the widest shoulders at first, and then whoever is nearest to that one.
std::vector<Body> follow_performer(const std::vector<std::vector<Body>>& people);

/// By the joints' names. Throws std::invalid_argument, saying which is not found.
std::vector<Body> bodies_of(const motion::Motion& motion);

}  // namespace animaudit::gesture
