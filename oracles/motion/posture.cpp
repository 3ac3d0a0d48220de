#include "oracles/motion/posture.hpp"

#include <algorithm>

namespace animaudit::motion {
namespace {

/// A limb also twists, so a bend is backwards only within 45° of straight back.
constexpr double straight_back = 0.7;

double degrees_between(Vec3 a, Vec3 b) { return std::atan2(length(cross(a, b)), dot(a, b)) / radians_per_degree; }
Vec3 square_to(Vec3 vector, Vec3 axis) { return direction_of(vector - axis * dot(vector, axis)); }

/// The shortest turn from one direction to another.
Quat swing_between(Vec3 from, Vec3 to) {
  const Vec3 axis = cross(from, to);
  return normalised({1 + dot(from, to), axis.x, axis.y, axis.z});
}

/// Turns that were worked out from positions come with a translation for each joint, and have no twist.
bool has_recorded_turns(const Clip& clip, const Human& human) {
  const std::size_t hand = human.arms[0].end;
  const bool is_all_translated =
      std::all_of(clip.joints().begin(), clip.joints().end(), [](const Joint& joint) { return joint.translates; });
  constexpr float least_change = 1e-5F;
  return human.stands_at_rest &&
         !(is_all_translated && !clip.motion().keys &&
           !clip.motion().varies(clip.motion().rotation_row(hand), clip.motion().translation_row(hand), least_change));
}

/// From the ankle, in its own space. Zero if the foot has no toe and no end.
Vec3 toe_tip(const Clip& clip, const Limb& leg) {
  const auto toe = std::find_if(clip.joints().begin(), clip.joints().end(), [&](const Joint& joint) {
    return joint.parent_index() == leg.end && length(joint.offset) > 0;
  });
  const std::vector<Vec3>& tips = clip.joints()[leg.end].end_sites;
  return toe != clip.joints().end() ? toe->offset : tips.empty() ? Vec3{} : tips.front();
}

}  // namespace

Posture::Posture(const Clip& clip, const Human& human)
    : clip_(clip), human_(human), has_turns_(has_recorded_turns(clip, human)), facing_(find_facing()) {}

double Posture::find_facing() const {
  constexpr std::size_t most_samples = 32;
  const std::size_t samples = std::min(most_samples, clip_.frame_count());
  const auto mean_over_legs = [&](const auto& measure) {
    double mean = 0;
    for (std::size_t side = 0; side < 2; ++side)
      for (std::size_t sample = 0; sample < samples; ++sample)
        mean +=
            measure(side, (2 * sample + 1) * clip_.frame_count() / (2 * samples)) / static_cast<double>(2 * samples);
    return mean;
  };
  const std::array tips{toe_tip(clip_, human_.legs[0]), toe_tip(clip_, human_.legs[1])};
  const auto toe_ahead = [&](std::size_t side, std::size_t frame) {
    const Limb& leg = human_.legs[side];
    const Vec3 ahead = cross(way(human_.legs[1].upper, human_.legs[0].upper, frame), way(leg.end, leg.middle, frame));
    return dot(direction_of(rotate(turn_within(clip_.motion(), leg.end, SIZE_MAX, frame), tips[side])), ahead);
  };
  const auto knee_behind = [&](std::size_t side, std::size_t frame) {
    return knee_bend(side, frame) * shin_behind(side, frame);
  };
  // Toes that point back over sound knees are flipped ankles, and sound toes under knees that bend back are bad knees.
  constexpr double clear_toes = 0.3;
  constexpr double clear_knees = 10;
  const bool is_turned = length(tips[0]) > 0 && length(tips[1]) > 0
                             ? mean_over_legs(toe_ahead) < -clear_toes && mean_over_legs(knee_behind) <= 0
                             : mean_over_legs(knee_behind) < -clear_knees;
  return is_turned ? -1 : 1;
}

double Posture::knee_bend(std::size_t side, std::size_t frame) const {
  const Limb& leg = human_.legs[side];
  return degrees_between(way(leg.upper, leg.middle, frame), way(leg.middle, leg.end, frame));
}

double Posture::shin_behind(std::size_t side, std::size_t frame) const {
  const Limb& leg = human_.legs[side];
  const Vec3 left = way(human_.legs[1].upper, human_.legs[0].upper, frame);
  const Vec3 down = square_to(way(human_.chest, human_.hips, frame), left);
  const Vec3 thigh = way(leg.upper, leg.middle, frame);
  // With the thigh raised against the chest, which way it is twisted cannot be told.
  if (dot(down, thigh) < -0.3) return 0;
  const Vec3 behind = rotate(swing_between(down, thigh), cross(left, down));
  return dot(square_to(way(leg.middle, leg.end, frame), thigh), behind);
}

Quat Posture::change(std::size_t joint, std::size_t ancestor, std::size_t frame) const {
  return human_.rest_turns[ancestor] * turn_within(clip_.motion(), joint, ancestor, frame) *
         inverse(human_.rest_turns[joint]);
}

double Posture::bend_towards(const Limb& limb, Vec3 wrong_way, std::size_t frame) const {
  const Vec3 upper = way_at_rest(limb.upper, limb.middle);
  const Vec3 lower = rotate(change(limb.middle, limb.upper, frame), way_at_rest(limb.middle, limb.end));
  return dot(square_to(lower, upper), square_to(wrong_way, upper)) > straight_back ? degrees_between(upper, lower) : 0;
}

double Posture::knee_backwards(std::size_t side, std::size_t frame) const {
  if (facing_ * shin_behind(side, frame) < -straight_back) return knee_bend(side, frame);
  return has_turns_ ? bend_towards(human_.legs[side], cross(human_.left, human_.up) * facing_, frame) : 0;
}

double Posture::elbow_backwards(std::size_t side, std::size_t frame) const {
  return has_turns_ ? bend_towards(human_.arms[side], cross(human_.up, human_.left) * facing_, frame) : 0;
}

double Posture::turn(std::size_t joint, std::size_t ancestor, std::size_t frame) const {
  return angle_of(change(joint, ancestor, frame));
}

double Posture::forearm_twist(std::size_t side, std::size_t frame) const {
  const Limb& arm = human_.arms[side];
  const Vec3 forearm = way_at_rest(arm.middle, arm.end);
  const auto twist = [&](Quat q) { return 2 * std::atan2(dot(q.vector(), forearm), q.w) / radians_per_degree; };
  constexpr double full_turn = 360;
  const double at_elbow = std::remainder(twist(change(arm.middle, arm.upper, frame)), full_turn);
  const double at_wrist = std::remainder(twist(change(arm.end, arm.middle, frame)), full_turn);
  return std::max({std::abs(at_elbow), std::abs(at_wrist), std::abs(std::remainder(at_elbow + at_wrist, full_turn))});
}

}  // namespace animaudit::motion
