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

}  // namespace

Posture::Posture(const Clip& clip, const Human& human)
    : clip_(clip), human_(human), has_turns_(has_recorded_turns(clip, human)), facing_(find_facing()) {}

double Posture::find_facing() const {
  constexpr std::size_t most_samples = 32;
  const std::size_t samples = std::min(most_samples, clip_.frame_count());
  const auto count = static_cast<double>(2 * samples);
  double toes = 0;
  double knees = 0;
  std::size_t feet = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const Limb& leg = human_.legs[side];
    const auto toe = std::find_if(clip_.joints().begin(), clip_.joints().end(), [&](const Joint& joint) {
      return joint.parent_index() == leg.end && length(joint.offset) > 0;
    });
    const std::vector<Vec3>& tips = clip_.joints()[leg.end].end_sites;
    const Vec3 tip = toe != clip_.joints().end() ? toe->offset : tips.empty() ? Vec3{} : tips.front();
    feet += length(tip) > 0 ? 1U : 0U;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const std::size_t frame = (2 * sample + 1) * clip_.frame_count() / (2 * samples);
      const Vec3 ahead = cross(way(human_.legs[1].upper, human_.legs[0].upper, frame), way(leg.end, leg.middle, frame));
      toes += dot(direction_of(rotate(turn_within(clip_.motion(), leg.end, SIZE_MAX, frame), tip)), ahead) / count;
      knees += knee_bend_by_places(side, frame) / count;
    }
  }
  // Toes that point back over sound knees are flipped ankles, and sound toes under knees that bend back are bad knees.
  constexpr double clear_toes = 0.3;
  constexpr double clear_knees = 10;
  return (feet == 2 ? toes < -clear_toes && knees <= 0 : knees < -clear_knees) ? -1 : 1;
}

double Posture::knee_bend_by_places(std::size_t side, std::size_t frame) const {
  const Limb& leg = human_.legs[side];
  const Vec3 left = way(human_.legs[1].upper, human_.legs[0].upper, frame);
  const Vec3 down = square_to(way(human_.chest, human_.hips, frame), left);
  const Vec3 thigh = way(leg.upper, leg.middle, frame);
  const Vec3 shin = way(leg.middle, leg.end, frame);
  // With the thigh raised against the chest, which way it is twisted cannot be told.
  if (dot(down, thigh) < -0.3) return 0;
  const Vec3 behind = rotate(swing_between(down, thigh), cross(left, down));
  return degrees_between(thigh, shin) * dot(square_to(shin, thigh), behind);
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
  const Limb& leg = human_.legs[side];
  const double bend = degrees_between(way(leg.upper, leg.middle, frame), way(leg.middle, leg.end, frame));
  if (facing_ * knee_bend_by_places(side, frame) < -straight_back * bend) return bend;
  return has_turns_ ? bend_towards(leg, cross(human_.left, human_.up) * facing_, frame) : 0;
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
