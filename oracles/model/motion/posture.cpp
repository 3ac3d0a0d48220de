#include "oracles/model/motion/posture.hpp"

#include <algorithm>

namespace animaudit::motion {
namespace {

/// Turns that were worked out from positions come with a translation for each joint, and have no twist.
bool has_recorded_turns(const Clip& clip, const Human& human) {
  const std::size_t hand = human.arms[0].end;
  const bool is_all_translated =
      std::all_of(clip.joints().begin(), clip.joints().end(), [](const Joint& joint) { return joint.translates; });
  constexpr float least_change = 1e-5F;
  return !(is_all_translated && !clip.motion().keys &&
           !clip.motion().varies(clip.motion().rotation_row(hand), clip.motion().translation_row(hand), least_change));
}

/// From the ankle, in its own space. Zero if the foot has no toe and no end.
Vec3 toe_tip(const Clip& clip, const Limb& leg) {
  const auto toe = std::find_if(clip.joints().begin(), clip.joints().end(), [&](const Joint& joint) {
    return joint.parent_index() == leg.end && length(joint.rest.translation) > 0;
  });
  const std::vector<Vec3>& tips = clip.joints()[leg.end].end_sites;
  return toe != clip.joints().end() ? toe->rest.translation : tips.empty() ? Vec3{} : tips.front();
}

/// Of a few samples, the one that is nearest to all the others.
Quat usual_turn(const Motion& motion, std::size_t joint) {
  constexpr std::size_t samples = 9;
  const auto sample = [&](std::size_t i) {
    return motion.rotation(joint, (2 * i + 1) * motion.frame_count() / (2 * samples));
  };
  std::array<double, samples> distances{};
  for (std::size_t a = 0; a < samples; ++a)
    for (std::size_t b = 0; b < samples; ++b) distances[a] += angle_between(sample(a), sample(b));
  return sample(static_cast<std::size_t>(std::min_element(distances.begin(), distances.end()) - distances.begin()));
}

}  // namespace

Posture::Posture(const Clip& clip, const Human& human)
    : clip_(clip),
      human_(human),
      has_turns_(has_recorded_turns(clip, human)),
      knees_{measure_knee(0), measure_knee(1)},
      facing_(find_facing()) {}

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
  const auto way = [&](std::size_t from, std::size_t to, std::size_t frame) {
    return direction_of(clip_.position(to, frame) - clip_.position(from, frame));
  };
  const auto toe_ahead = [&](std::size_t side, std::size_t frame) {
    const Limb& leg = human_.legs[side];
    const Vec3 ahead = cross(way(human_.legs[1].upper, human_.legs[0].upper, frame), way(leg.end, leg.middle, frame));
    return dot(direction_of(rotate(turn_within(clip_.motion(), leg.end, SIZE_MAX, frame), tips[side])), ahead);
  };
  const auto knee_behind = [&](std::size_t side, std::size_t frame) {
    return knees_[side].bend[frame] * knees_[side].behind[frame];
  };
  // Toes that point back over sound knees are flipped ankles, and sound toes under knees that bend back are bad knees.
  constexpr double clear_toes = 0.3;
  constexpr double clear_knees = 10;
  const bool is_turned = length(tips[0]) > 0 && length(tips[1]) > 0
                             ? mean_over_legs(knee_behind) <= 0 && mean_over_legs(toe_ahead) < -clear_toes
                             : mean_over_legs(knee_behind) < -clear_knees;
  return is_turned ? -1 : 1;
}

Posture::Knee Posture::measure_knee(std::size_t side) const {
  const auto bone = [&](std::size_t from, std::size_t to) { return kernels::Bone{clip_.path(from), clip_.path(to)}; };
  const Limb& leg = human_.legs[side];
  Knee knee{Series(clip_.frame_count()), Series(clip_.frame_count())};
  kernels::knee_bends({.to_left = bone(human_.legs[1].upper, human_.legs[0].upper),
                       .down = bone(human_.chest, human_.hips),
                       .thigh = bone(leg.upper, leg.middle),
                       .shin = bone(leg.middle, leg.end)},
                      knee.bend, knee.behind);
  return knee;
}

kernels::TurnChain Posture::change(std::size_t joint, std::size_t ancestor) const {
  const Motion& motion = clip_.motion();
  kernels::TurnChain chain{.before = human_.rest_turns[ancestor], .after = inverse(human_.rest_turns[joint])};
  for (std::size_t j = joint; j != ancestor && j < motion.joints().size(); j = motion.joints()[j].parent_index())
    chain.links.insert(chain.links.begin(), motion.tracks().in<4>(motion.rotation_row(j)));
  return chain;
}

Series Posture::bend_towards(const Limb& limb, Vec3 wrong_way) const {
  Series bends(clip_.frame_count());
  if (!has_turns_ || !human_.stands_at_rest) return bends;
  const Vec3 upper = way_at_rest(limb.upper, limb.middle);
  kernels::wrong_bends(change(limb.middle, limb.upper),
                       {.upper = upper,
                        .lower = way_at_rest(limb.middle, limb.end),
                        .wrong_way = direction_of(wrong_way - upper * dot(wrong_way, upper))},
                       bends);
  return bends;
}

Series Posture::knee_backwards(std::size_t side) const {
  Series bends = bend_towards(human_.legs[side], cross(human_.left, human_.up) * facing_);
  const Knee& knee = knees_[side];
  for (std::size_t frame = 0; frame < bends.size(); ++frame)
    if (facing_ * knee.behind[frame] < -kernels::straight_back) bends[frame] = knee.bend[frame];
  return bends;
}

Series Posture::elbow_backwards(std::size_t side) const {
  return bend_towards(human_.arms[side], cross(human_.up, human_.left) * facing_);
}

Series Posture::turn(std::size_t joint, std::size_t ancestor) const {
  Series angles(clip_.frame_count());
  kernels::turn_angles(change(joint, ancestor), angles);
  return angles;
}

Series Posture::turn_from_usual(std::size_t joint) const {
  kernels::TurnChain chain{.before = inverse(usual_turn(clip_.motion(), joint))};
  chain.links.push_back(clip_.motion().tracks().in<4>(clip_.motion().rotation_row(joint)));
  Series angles(clip_.frame_count());
  kernels::turn_angles(chain, angles);
  return angles;
}

bool Posture::is_mostly_near_rest(std::size_t joint) const {
  constexpr double most_turn = 45;
  return angle_between(clip_.joints()[joint].rest.rotation, usual_turn(clip_.motion(), joint)) < most_turn;
}

Series Posture::hand_twist(std::size_t side) const {
  const Limb& arm = human_.arms[side];
  Series twists(clip_.frame_count());
  kernels::twists(change(arm.middle, arm.upper), change(arm.end, arm.middle), way_at_rest(arm.middle, arm.end), twists);
  const Series turns = turn(arm.end, arm.middle);
  for (std::size_t frame = 0; frame < twists.size(); ++frame) twists[frame] = std::max(twists[frame], turns[frame]);
  return twists;
}

}  // namespace animaudit::motion
