#include "oracles/gesture/filmed_arm.hpp"

#include "oracles/gesture/figure.hpp"

namespace animaudit::gesture {

using landmarks::Side;
using motion::Vec3;

namespace {

std::vector<Filmed> one_arm(const Segment& segment, Side side, double fps) {
  using namespace landmarks;
  constexpr double least_half_width = 0.2;
  const Poses& poses = *segment.body;
  const double size = filmed_arm_length(poses);
  const double width = percentile_of(
      over(poses, [](const Pose& pose) { return length(pose[left_shoulder] - pose[right_shoulder]); }), 75);
  const auto tilt = segment.channels.find("body.rotation");
  const Signal tilts = tilt != segment.channels.end() ? without_gaps(tilt->second) : Signal(poses.size());
  std::vector<Filmed> all(poses.size());
  Signal at_face;
  for (std::size_t frame = 0; frame < poses.size(); ++frame) {
    const Pose& pose = poses[frame];
    const auto place = [&](Part part) {
      const Vec3 line = (pose[part] - pose[on_side(left_shoulder, side)]) * (1 / size);
      return lifted({Figure::outwards(side) * line.x, line.y, 0}, Figure::outwards(side) * tilts[frame]);
    };
    const Vec3 wrist = place(on_side(left_wrist, side));
    const Vec3 elbow = place(on_side(left_elbow, side));
    const Vec3 mouth = is_seen(pose[nose]) ? place(nose) + Vec3{0, nose_to_mouth, 0} : place(head);
    Filmed& each =
        all[frame] = {is_seen(elbow) ? elbow : wrist * 0.5, wrist, std::max(least_half_width, width / size / 2)};
    const auto fingers_on = [&](Side which) {
      const Vec3 end = place(on_side(left_wrist, which));
      return fingers_of(place(on_side(left_finger, which)), end, hand_past(end, place(on_side(left_elbow, which))));
    };
    const Vec3 fingers = fingers_of(place(on_side(left_finger, side)), wrist, each.hand());
    each.from_other = length(fingers_on(left) - fingers_on(right));
    each.mouth = mouth + each.hand() - fingers;
    at_face.push_back(nearness_to_face(fingers, mouth));
  }
  at_face = where_it_stays(at_face, fps);
  for (std::size_t frame = 0; frame < all.size(); ++frame) all[frame].at_face = at_face[frame];
  return all;
}

/// Hands that mostly meet before one shoulder are moved to the middle, the only place where short arms can meet. They
/// are moved by one amount, also between claps, so that each keeps its path.
void centre_meetings(std::array<std::vector<Filmed>, 2>& arms, double fps) {
  constexpr double apart = 0.45;
  constexpr double touching = 0.2;
  constexpr double steadying_seconds = 3;
  Signal nearness;
  Signal offsets;
  for (std::size_t frame = 0; frame < arms[0].size(); ++frame) {
    const Vec3 one = arms[0][frame].hand();
    const Vec3 other = arms[1][frame].hand();
    const double gap = std::hypot(2 * arms[0][frame].half_width + one.x + other.x, one.y - other.y);
    nearness.push_back(std::isnan(gap) ? 0 : ramp(gap, apart, touching));
    if (gap < touching) offsets.push_back((other.x - one.x) / 2);
  }
  // Only what nearly all the meetings have in common is taken away.
  const double offset =
      std::max(0.0, landmarks::percentile_of(offsets, 25)) + std::min(0.0, landmarks::percentile_of(offsets, 75));
  nearness = moving_mean(nearness, steadying_seconds * fps);
  for (std::size_t frame = 0; frame < nearness.size(); ++frame) {
    for (const Side side : landmarks::both_sides) {
      Filmed& each = arms[side][frame];
      const double shift = Figure::outwards(side) * offset * ramp(nearness[frame], 0, 0.1) * (1 - each.at_face);
      each.wrist.x += shift;
      each.upper.x += shift / 2;
    }
  }
}

}  // namespace

std::array<std::vector<Filmed>, 2> filmed_arms(const Segment& segment, double fps) {
  std::array arms{one_arm(segment, landmarks::left, fps), one_arm(segment, landmarks::right, fps)};
  centre_meetings(arms, fps);
  for (std::vector<Filmed>& arm : arms) {
    Signal inside;
    for (const Filmed& each : arm) inside.push_back(ramp(each.inwardness(), 0, 0.6));
    inside = where_it_stays(inside, fps);
    for (std::size_t frame = 0; frame < arm.size(); ++frame) arm[frame].stays_inside = inside[frame];
  }
  return arms;
}

Path path_of(const std::vector<Filmed>& arm) {
  Path path;
  path.reserve(arm.size());
  for (const Filmed& each : arm) path.push_back(each.hand() * (1 / with_hand));
  return path;
}

bool is_barely_seen(const Path& path, double fps) {
  constexpr double least_share = 0.15;
  constexpr double most_of_it = 0.5;
  // A detector finds a wrist at the picture's edge for moments, and in the wrong places.
  constexpr double glimpse_seconds = 0.5;
  double seen = 0;
  double steadily = 0;
  for (const FrameRange run :
       runs_where(0, path.size(), [&](std::size_t frame) { return landmarks::is_seen(path[frame]); })) {
    const auto frames = static_cast<double>(run.count());
    seen += frames / static_cast<double>(path.size());
    if (frames > glimpse_seconds * fps) steadily += frames / static_cast<double>(path.size());
  }
  return seen < most_of_it && steadily < least_share;
}

Vec3 hand_past(Vec3 wrist, Vec3 elbow) {
  return landmarks::is_seen(elbow) ? wrist + (wrist - elbow) * hand_share : wrist;
}

Vec3 fingers_of(Vec3 seen, Vec3 wrist, Vec3 hand) {
  constexpr double longest_hand = 0.5;
  return length(seen - wrist) < longest_hand ? seen : hand;
}

double nearness_to_face(Vec3 fingers, Vec3 mouth) {
  constexpr double away = 0.38;
  constexpr double touching = 0.18;
  constexpr double chin_share = 0.6;
  if (!landmarks::is_seen(mouth) || !(mouth.y < 0)) return 0;
  return ramp(length(fingers - mouth), away, touching) * ramp(fingers.y, 0, chin_share * mouth.y);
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
