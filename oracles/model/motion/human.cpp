#include "oracles/model/motion/human.hpp"

#include <algorithm>

#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::motion {
namespace {

class HumanFinder {
 public:
  explicit HumanFinder(const Clip& clip) : clip_(clip), joints_(clip.joints()) {
    for (const Joint& joint : joints_) words_.emplace_back(joint.part_name());
  }

  std::optional<Human> find() const {
    Human human;
    for (std::size_t side = 0; side < 2; ++side) {
      const auto leg = limb_ending_in(&Words::is_foot, side);
      const auto arm = limb_ending_in(&Words::is_hand, side);
      if (!leg || !arm) return std::nullopt;
      human.legs[side] = *leg;
      human.arms[side] = *arm;
    }
    human.hips = common_ancestor(joints_, {human.legs[0].upper, human.legs[1].upper});
    human.chest = common_ancestor(joints_, {human.arms[0].upper, human.arms[1].upper});
    for (std::size_t j = human.chest + 1; j < joints_.size() && !human.head; ++j)
      if (words_[j].has({"head"}) && is_below(j, human.chest)) human.head = j;
    const bool has_tail =
        std::any_of(words_.begin(), words_.end(), [](const Words& words) { return words.has({"tail"}); });
    // A dog's skeleton is often named as a person's.
    constexpr double shortest_legs = 1.1;
    const double legs_to_arms = length_of(human.legs[0]) / length_of(human.arms[0]);
    if (!(legs_to_arms > (has_tail ? 1.3 : shortest_legs)) && (has_tail || goes_on_all_fours(human)))
      return std::nullopt;
    if (has_tail && goes_on_all_fours(human)) return std::nullopt;
    measure_rest(human);
    return human;
  }

 private:
  double bone(std::size_t from, std::size_t to) const {
    return length(clip_.position(to, 0) - clip_.position(from, 0));
  }
  double length_of(const Limb& limb) const { return bone(limb.upper, limb.middle) + bone(limb.middle, limb.end); }

  bool is_below(std::size_t joint, std::size_t ancestor) const {
    while (joint > ancestor && !joints_[joint].is_root()) joint = joints_[joint].parent_index();
    return joint == ancestor;
  }

  /// A twist bone says so, or is numbered as a second part of its parent.
  bool is_segment(std::size_t j) const {
    const std::string& name = joints_[j].name;
    return words_[j].has({"twist", "roll"}) ||
           (!joints_[j].is_root() && name.starts_with(joints_[joints_[j].parent_index()].name + "."));
  }

  std::optional<std::size_t> bone_above(std::size_t joint) const {
    constexpr double shortest_bone = 0.03;
    for (std::size_t j = joint; !joints_[j].is_root();) {
      j = joints_[j].parent_index();
      if (!is_segment(j) && bone(j, joint) > shortest_bone * clip_.size()) return j;
    }
    return std::nullopt;
  }

  std::optional<Limb> limb_ending_in(bool (Words::*is_end)() const, std::size_t side) const {
    constexpr double most_uneven = 1.7;
    for (std::size_t end = 0; end < joints_.size(); ++end) {
      if (!(words_[end].*is_end)() || words_[end].is_rig_helper() || joints_[end].is_helper ||
          !words_[end].is_on(both_sides[side]))
        continue;
      const auto middle = bone_above(end);
      const auto upper = middle ? bone_above(*middle) : std::nullopt;
      if (!middle || !upper || joints_[*upper].is_root() || !words_[*upper].is_on(both_sides[side])) continue;
      const double ratio = bone(*upper, *middle) / bone(*middle, end);
      if (ratio < most_uneven && ratio > 1 / most_uneven) return Limb{*upper, *middle, end};
    }
    return std::nullopt;
  }

  /// Whether the arms point the way the legs do, across the spine, in most of the clip.
  bool goes_on_all_fours(const Human& human) const {
    constexpr std::size_t samples = 16;
    std::size_t count = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const std::size_t frame = (2 * sample + 1) * clip_.frame_count() / (2 * samples);
      const auto way = [&](std::size_t from, std::size_t to) {
        return direction_of(clip_.position(to, frame) - clip_.position(from, frame));
      };
      const Vec3 leg = way(human.legs[0].upper, human.legs[0].end);
      count += std::abs(dot(leg, way(human.legs[0].upper, human.arms[0].upper))) < 0.6 &&
                       dot(leg, way(human.arms[0].upper, human.arms[0].end)) > 0.3
                   ? 1U
                   : 0U;
    }
    return 2 * count > samples;
  }

  void measure_rest(Human& human) const {
    std::vector<double> scales;
    for (std::size_t j = 0; j < joints_.size(); ++j) {
      const Joint& joint = joints_[j];
      const std::size_t p = joint.parent_index();
      human.rest_turns.push_back(joint.is_root() ? joint.rest.rotation : human.rest_turns[p] * joint.rest.rotation);
      human.rest_places.push_back(
          joint.is_root() ? Vec3{}
                          : human.rest_places[p] + rotate(human.rest_turns[p], joint.rest.translation) * scales[p]);
      scales.push_back((joint.is_root() ? 1 : scales[p]) * length(clip_.motion().scale(j, 0)) / std::numbers::sqrt3);
    }
    const auto way = [&](std::size_t from, std::size_t to) {
      return direction_of(human.rest_places[to] - human.rest_places[from]);
    };
    human.left = way(human.legs[1].upper, human.legs[0].upper);
    human.up =
        direction_of(way(human.legs[0].upper, human.arms[0].upper) + way(human.legs[1].upper, human.arms[1].upper));
    const auto is_straight = [&](const Limb& limb) {
      return dot(way(limb.upper, limb.middle), way(limb.middle, limb.end)) > 0.6;
    };
    human.stands_at_rest = dot(human.left, way(human.arms[1].upper, human.arms[0].upper)) > 0.9 &&
                           std::abs(dot(human.left, human.up)) < 0.2;
    for (std::size_t side = 0; side < 2; ++side) {
      const Vec3 arm = way(human.arms[side].upper, human.arms[side].middle);
      human.stands_at_rest &= is_straight(human.legs[side]) && is_straight(human.arms[side]) &&
                              dot(way(human.legs[side].upper, human.legs[side].end), human.up) < -0.8 &&
                              dot(arm, human.up) < 0.5 && dot(arm, human.left) * (side == 0 ? 1 : -1) > -0.1;
    }
  }

  const Clip& clip_;
  const std::vector<Joint>& joints_;
  std::vector<Words> words_;
};

}  // namespace

std::optional<Human> find_human(const Clip& clip) {
  return clip.frame_count() > 0 ? HumanFinder(clip).find() : std::nullopt;
}

Quat turn_within(const Motion& motion, std::size_t joint, std::size_t ancestor, std::size_t frame) {
  Quat turn;
  for (; joint != ancestor && joint < motion.joints().size(); joint = motion.joints()[joint].parent_index())
    turn = motion.rotation(joint, frame) * turn;
  return turn;
}

}  // namespace animaudit::motion
