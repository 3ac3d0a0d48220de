#include "oracles/gesture/filmed_arm.hpp"

#include "oracles/gesture/figure.hpp"

namespace animaudit::gesture {

using landmarks::Side;
using motion::Vec3;

std::vector<Filmed> filmed_arm(const Segment& segment, Side side, double fps) {
  using namespace landmarks;
  constexpr double least_half_width = 0.2;
  const Poses& poses = *segment.body;
  const double size = filmed_arm_length(poses);
  const double width = percentile_of(
      over(poses, [](const Pose& pose) { return length(pose[left_shoulder] - pose[right_shoulder]); }), 75);
  const auto tilt = segment.channels.find("body.rotation");
  const Signal tilts = tilt != segment.channels.end() ? without_gaps(tilt->second) : Signal(poses.size());
  std::vector<Filmed> all(poses.size());
  for (std::size_t frame = 0; frame < poses.size(); ++frame) {
    const Pose& pose = poses[frame];
    const auto place = [&](Part part) {
      const Vec3 line = (pose[part] - pose[on_side(left_shoulder, side)]) * (1 / size);
      return lifted({Figure::outwards(side) * line.x, line.y, 0}, Figure::outwards(side) * tilts[frame]);
    };
    const Vec3 wrist = place(on_side(left_wrist, side));
    const Vec3 elbow = place(on_side(left_elbow, side));
    all[frame] = {is_seen(elbow) ? elbow : wrist * 0.5, wrist, std::max(least_half_width, width / size / 2),
                  is_seen(pose[nose]) ? place(nose) + Vec3{0, nose_to_mouth, 0} : place(head)};
  }
  Signal at_face;
  Signal inside;
  for (const Filmed& each : all) {
    at_face.push_back(nearness_to_face(each.hand(), each.mouth));
    inside.push_back(ramp(each.inwardness(), 0, 0.6));
  }
  at_face = where_it_stays(at_face, fps);
  inside = where_it_stays(inside, fps);
  for (std::size_t frame = 0; frame < all.size(); ++frame) {
    all[frame].at_face = at_face[frame];
    all[frame].stays_inside = inside[frame];
  }
  return all;
}

double nearness_to_face(Vec3 hand, Vec3 mouth) {
  constexpr double away = 0.38;
  constexpr double touching = 0.18;
  constexpr double chin_share = 0.6;
  if (!landmarks::is_seen(mouth) || !(mouth.y < 0)) return 0;
  return ramp(length(hand - mouth), away, touching) * ramp(hand.y, 0, chin_share * mouth.y);
}

Signal where_it_stays(const Signal& shares, double fps) {
  constexpr double stay_seconds = 0.8;
  Signal stays = moving_mean(without_gaps(shares), stay_seconds * fps);
  for (double& share : stays) share = ramp(share, 0.3, 0.85);
  return stays;
}

double filmed_arm_length(std::span<const landmarks::Pose> poses) {
  using namespace landmarks;
  double longest = body_size(poses);
  for (const Side side : both_sides) {
    const Signal spans = over(poses, [&](const Pose& pose) {
      return length(pose[on_side(left_wrist, side)] - pose[on_side(left_shoulder, side)]);
    });
    longest = std::fmax(longest, percentile_of(spans, 95));
  }
  return longest;
}

}  // namespace animaudit::gesture
