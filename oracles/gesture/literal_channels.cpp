#include "oracles/gesture/literal_channels.hpp"

#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"

namespace animaudit::gesture {

using namespace landmarks;

namespace {

Signal from_start(Signal values) {
  const double start = start_of(values);
  for (double& value : values) value -= start;
  return values;
}

/// Clockwise on screen and unwrapped, less `carried`.
Signal literal_turn(const Poses& poses, Part from, Part to, const Signal* carried = nullptr) {
  Signal angles = over(poses, [&](const Pose& pose) {
    const motion::Vec3 line = pose[to] - pose[from];
    return line.x == 0 && line.y == 0 ? unseen : std::atan2(line.y, line.x) / motion::radians_per_degree;
  });
  double last = 0;
  for (double& angle : angles)
    if (!std::isnan(angle)) last = angle = last + std::remainder(angle - last, 360);
  angles = from_start(std::move(angles));
  for (std::size_t i = 0; carried != nullptr && i < angles.size(); ++i) angles[i] -= (*carried)[i];
  return angles;
}

}  // namespace

Channels literal_channels(const Poses& poses, bool has_depth) {
  const Signal tilt = literal_turn(poses, right_shoulder, left_shoulder);
  Channels channels{{"body.rotation", tilt},
                    {"head.rotation", has_depth ? literal_turn(poses, neck, head, &tilt)
                                                : literal_turn(poses, right_eye, left_eye, &tilt)}};
  const double arm = arm_length(poses);
  const auto add_length = [&](const std::string& channel, auto measure) {
    channels[channel] = from_start(over(poses, [&](const Pose& pose) { return measure(pose) / arm; }));
  };
  add_length("root.y", [](const Pose& pose) { return between_shoulders(pose).y; });
  if (has_depth) add_length("root.x", [](const Pose& pose) { return between_shoulders(pose).x; });
  for (const Side side : both_sides) {
    const std::string role = "arm_" + name_of(side);
    const Part shoulder = on_side(left_shoulder, side);
    const Part wrist = on_side(left_wrist, side);
    channels[role + ".rotation"] = literal_turn(poses, shoulder, wrist, &tilt);
    if (!has_depth) continue;
    add_length(role + ".x", [&](const Pose& pose) { return pose[wrist].x - pose[shoulder].x; });
    add_length(role + ".y", [&](const Pose& pose) { return pose[wrist].y - pose[shoulder].y; });
  }
  std::erase_if(channels, [](const auto& channel) { return std::isnan(start_of(channel.second)); });
  return channels;
}

}  // namespace animaudit::gesture
