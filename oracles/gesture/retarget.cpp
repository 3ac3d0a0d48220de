#include "oracles/gesture/retarget.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/gesture/files.hpp"
#include "oracles/gesture/touching.hpp"

namespace animaudit::gesture {
namespace {

using landmarks::Side;
using landmarks::unseen;
using motion::Vec3;

constexpr double whole_turn = 360;

/// A bone as a share of its whole length. One that is nearly whole counts as whole, so that noise does not bend it.
Vec3 share_of_bone(Vec3 bone, double whole) {
  constexpr double nearly = 0.88;
  return bone * (1 / std::max(nearly * whole, length(bone)));
}

class ArmRetarget {
 public:
  ArmRetarget(Segment& segment, const std::array<std::vector<Filmed>, 2>& arms, const Figure& figure, Side side,
              const Retargeting& how, double swing)
      : segment_(segment),
        figure_(figure),
        side_(side),
        arm_(figure.arms[side].value()),
        around_{figure.half_width(side) / arm_.reach(),
                figure.mouth ? std::optional(figure_.from_shoulder(side_, *figure.mouth)) : std::nullopt, window(),
                carriages(arms[side], how.human_arm_reach)},
        take_{arms[side], arms[side == landmarks::left ? landmarks::right : landmarks::left], how.fps, how.smoothing},
        swing_(swing),
        turns_(segment.channels.at(role_ + ".rotation")) {}

  /// Nothing for an arm that is barely seen.
  std::optional<PlannedArm> plan() const {
    if (is_barely_seen(path_of(filmed_), take_.fps)) return std::nullopt;
    return arm_.elbow ? plan_two_bones(*arm_.elbow) : plan_one_piece();
  }

  /// An arm without a plan rests.
  void write(const std::optional<PlannedArm>& planned) {
    for (const char* prop : {".x", ".y"}) segment_.channels.erase(role_ + prop);
    if (!planned) return rest();
    std::array<Signal, 2> turns = planned->plan.turns;
    for (Signal& bone : turns)
      for (double& turn : bone) turn *= clockwise();
    arm_.elbow ? write_two_bones(std::move(turns)) : write_one_piece(std::move(turns[0]), planned->plan.hands);
  }

 private:
  Vec3 own(Vec3 line) const { return Vec3{Figure::outwards(side_) * line.x, line.y, 0} * (1 / arm_.reach()); }
  double clockwise() const { return -Figure::outwards(side_); }

  void rest() {
    for (const char* bone : {"", "upper_", "fore"}) {
      segment_.channels[bone + role_ + ".rotation"].assign(filmed_.size(), 0);
      segment_.guesses.erase(bone + role_ + ".rotation");
    }
  }

  /// The lift that the measure took for rest, as a channel of it and the filmed line show.
  template <class Line>
  double filmed_rest(const std::string& channel, double otherwise, Line lift_in) const {
    if (!segment_.channels.contains(channel)) return otherwise;
    Signal rests;
    for (std::size_t frame = 0; frame < filmed_.size(); ++frame)
      if (is_plain(frame))
        rests.push_back(
            std::remainder(lift_in(filmed_[frame]) - clockwise() * segment_.channels.at(channel)[frame], whole_turn));
    const double rest = landmarks::median_of(rests);
    return std::isnan(rest) ? otherwise : rest;
  }

  /// In such a frame the arm is straight and away from the body, so its measured angle holds.
  bool is_plain(std::size_t frame) const { return filmed_[frame].is_seen() && filmed_[frame].placedness() < 0.05; }

  /// `relative` is where the arm's change from rest puts the hand.
  Vec3 target_of(const Filmed& filmed, Vec3 relative) const {
    constexpr double widest_overhang = 0.4;
    const double half_width = around_.half_width;
    Vec3 plain = filmed.hand() * (1 / with_hand);
    // Between the shoulders, places go by the body's width, so that hands that meet on the one meet on the other.
    if (const double inwards = filmed.inwardness(); inwards > 0)
      plain.x =
          std::lerp(plain.x, -half_width * std::min(inwards, 1.0) - std::max(inwards - 1, 0.0) * filmed.half_width,
                    ramp(inwards, 0, 0.4));
    // A hand that is lifted beside the head stays beside a larger one.
    const double overhang = std::clamp(figure_.head_width / 2 / arm_.reach() - half_width, 0.0, widest_overhang);
    plain.x += overhang * ramp(filmed.hand().y, 0.3, -0.1) * (1 - filmed.stays_inside);
    plain.y += drop_;
    if (around_.mouth && filmed.at_face > 0)
      plain = mixed(plain, *around_.mouth + filmed.hand() - filmed.mouth, filmed.at_face);
    return mixed(relative, plain, filmed.placedness());
  }

  /// A round figure has its face between its shoulders. A hand that keeps before the chest must stay under that, so its
  /// whole path is lowered.
  double drop_under_face() const {
    constexpr double under_mouth = 0.2;
    constexpr double highest_before_chest = -0.4;
    double placed = 0;
    double inside = 0;
    for (const Filmed& each : filmed_) {
      if (!each.is_seen()) continue;
      placed += each.placedness();
      inside += each.placedness() * each.stays_inside * ramp(each.hand().y, highest_before_chest, 0);
    }
    return around_.mouth && inside > 0 ? std::max(0.0, around_.mouth->y + under_mouth) * ramp(inside / placed, 0.1, 0.4)
                                       : 0;
  }

  bool is_out_of_sight_at_rest() const { return !arm_.window.has(arm_.hand); }

  /// Where the hand may go. One that cannot get into sight is left free.
  Window window() const {
    constexpr double beside_tip = 0.05;
    constexpr double beside_middle = 0.25;
    const double margin = arm_.floats || is_out_of_sight_at_rest() ? beside_middle : beside_tip;
    if (!arm_.can_get_into_sight()) return {};
    const Vec3 corner = figure_.from_shoulder(side_, arm_.window.low);
    const Vec3 other = figure_.from_shoulder(side_, arm_.window.high);
    return {{std::min(corner.x, other.x) + margin, corner.y + margin, 0},
            {std::max(corner.x, other.x) - margin, other.y - margin, 0}};
  }

  std::vector<Carriage> carriages(const std::vector<Filmed>& filmed, double human_arm_reach) const {
    const auto played = [&](const char* channel, bool has_role) {
      return has_role && segment_.channels.contains(channel) ? without_gaps(segment_.channels.at(channel))
                                                             : Signal(segment_.body->size());
    };
    const Signal leans = played("body.rotation", figure_.hips.has_value());
    const Signal drops = played("root.y", figure_.has_root);
    const Vec3 trunk = own(arm_.shoulder - figure_.hips.value_or(arm_.shoulder));
    std::vector<Carriage> all;
    all.reserve(leans.size());
    for (std::size_t frame = 0; frame < leans.size(); ++frame) {
      const double lift = clockwise() * leans[frame];
      all.push_back({lifted(trunk, lift) - trunk + Vec3{0, drops[frame] / human_arm_reach, 0}, lift});
      // A hand that the art keeps out of sight comes into it as the filmed one is lifted.
      constexpr double hanging = 0.9;
      constexpr double at_chest = 0.5;
      if (is_out_of_sight_at_rest())
        all.back().must_show = filmed[frame].is_seen() ? ramp(filmed[frame].hand().y, hanging, at_chest) : 0;
    }
    return all;
  }

  template <class Relative>
  std::vector<Vec3> targets_of(Relative relative) const {
    std::vector<Vec3> targets;
    targets.reserve(filmed_.size());
    for (const Filmed& each : filmed_)
      targets.push_back(each.is_seen() ? around_.kept_in_sight(target_of(each, relative(each)), targets.size())
                                       : each.wrist);
    return targets;
  }

  /// An arm of one piece, or of two unequal bones, folds no shorter than `folded`. A hand that stays beside its
  /// shoulder is moved out along the forearm, all of its path by as much, so that a wave keeps its size.
  void keep_from_shoulder(std::vector<Vec3>& targets, double folded) const {
    constexpr double room = 0.8 / Limb::shortest;
    const double nearest = room * std::min(folded, Limb::shortest);
    constexpr double cycle_seconds = 0.7;
    constexpr double bias_outwards = 0.4;
    std::array<Signal, 2> pushes{Signal(targets.size(), unseen), Signal(targets.size(), unseen)};
    for (std::size_t frame = 0; frame < targets.size(); ++frame) {
      const Filmed& filmed = filmed_[frame];
      if (!filmed.is_seen()) continue;
      const double free = 1 - std::max(filmed.stays_inside, filmed.at_face);
      Vec3 way = share_of_bone(filmed.fore(), 0.5);
      // A hand that is held before the chest goes down instead, or it would seem to rise to the face.
      const double before_chest = ramp(filmed.hand().y, 0, 0.15) * ramp(-way.x, 0.1, 0.4);
      way = mixed(way + Vec3{bias_outwards * free, 0, 0}, {0, 1, 0}, before_chest);
      const double push = std::max(0.0, std::lerp(nearest, nearest / room, before_chest) - length(targets[frame]));
      for (const std::size_t axis : {0U, 1U}) pushes[axis][frame] = way[axis] * free * push;
    }
    for (const std::size_t axis : {0U, 1U}) {
      const Signal steady = moving_mean(without_gaps(pushes[axis]), cycle_seconds * take_.fps);
      for (std::size_t frame = 0; frame < targets.size(); ++frame)
        if (filmed_[frame].is_seen()) targets[frame][axis] += steady[frame] * filmed_[frame].placedness();
    }
  }

  PlannedArm plan_one_piece() const {
    const Limb limb{.rests = {lift_along(figure_.from_shoulder(side_, arm_.hand)), 0},
                    .longest = figure_.stretch(side_)};
    const double rest = filmed_rest(role_ + ".rotation", landmarks::hanging_lift,
                                    [](const Filmed& each) { return lift_along(each.wrist); });
    std::vector<Vec3> targets =
        targets_of([&](const Filmed& each) { return lifted(share_of_bone(each.wrist, 1), limb.rests[0] - rest); });
    keep_from_shoulder(targets, Limb::shortest);
    return sized_plan(limb, rest, [&](std::size_t frame) { return Aim{targets[frame]}; });
  }

  void write_one_piece(Signal turns, const Path& hands) {
    constexpr double percent = 100;
    Signal reaches;
    for (const Vec3 hand : hands) reaches.push_back(percent * (length(hand) - 1));
    segment_.channels[role_ + ".rotation"] = std::move(turns);
    segment_.channels[reach_of(role_)] = std::move(reaches);
    segment_.guesses[reach_of(role_)] = at_rest_where_lost();
  }

  PlannedArm plan_two_bones(Vec3 elbow) const {
    const std::array bones{figure_.from_shoulder(side_, elbow), own(arm_.hand - elbow)};
    Limb limb{{length(bones[0]), length(bones[1])}, {lift_along(bones[0]), lift_along(bones[1])}, arm_.axes};
    for (Axes& axes : limb.axes) axes = {own(axes[0]), own(axes[1])};
    const double upper_rest = filmed_rest("upper_" + role_ + ".rotation", landmarks::hanging_lift,
                                          [](const Filmed& each) { return lift_along(each.upper); });
    const double bend_rest = filmed_rest("fore" + role_ + ".rotation", 0, [](const Filmed& each) {
      return lift_along(each.fore()) - lift_along(each.upper);
    });
    const std::array offsets{limb.rests[0] - upper_rest, limb.rests[1] - upper_rest - bend_rest};
    // `offset` is how much of the difference between the two rests is kept.
    const auto bones_of = [&](const Filmed& each, double offset) {
      return std::array{lifted(share_of_bone(each.upper, 0.5), offset * offsets[0]),
                        lifted(share_of_bone(each.fore(), 0.5), offset * offsets[1])};
    };
    std::vector<Vec3> targets = targets_of([&](const Filmed& each) {
      return bones_of(each, 1)[0] * limb.lengths[0] + bones_of(each, 1)[1] * limb.lengths[1];
    });
    constexpr double past_sleeve = 0.25;
    keep_from_shoulder(
        targets, std::max(std::abs(limb.lengths[0] - limb.lengths[1]), arm_.has_sleeve_in_front ? past_sleeve : 0));
    return sized_plan(limb, upper_rest, [&](std::size_t frame) {
      return Aim{targets[frame], bones_of(filmed_[frame], 1 - filmed_[frame].placedness())};
    });
  }

  void write_two_bones(std::array<Signal, 2> turns) {
    segment_.channels["upper_" + role_ + ".rotation"] = std::move(turns[0]);
    segment_.channels["fore" + role_ + ".rotation"] = std::move(turns[1]);
    segment_.guesses["upper_" + role_ + ".rotation"] = segment_.guesses.at(role_ + ".rotation");
    segment_.guesses["fore" + role_ + ".rotation"] = at_rest_where_lost();
  }

  template <class AimIn>
  PlannedArm sized_plan(const Limb& limb, double rest, AimIn aim_in) const {
    constexpr double highest_hanging = 60;
    PlannedArm arm{limb, around_, take_};
    arm.take.hangs_at_rest = std::abs(rest) <= highest_hanging;
    const Signal& guesses = segment_.guesses.at(role_ + ".rotation");
    Aims aims(filmed_.size());
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      if (filmed_[frame].is_seen()) {
        Aim& aim = aims[frame].emplace(aim_in(frame));
        aim.placedness = filmed_[frame].placedness();
        if (is_plain(frame) && !std::isnan(turns_[frame])) aim.turn = clockwise() * turns_[frame];
      } else if (const double turn = clockwise() * guesses[frame]; !std::isnan(turn)) {
        aims[frame] = Aim{.target = line_at(limb.rests[0] + turn), .turn = turn};
      }
    }
    arm.plan = fitted_plan(limb, around_, arm.take, std::move(aims), swing_);
    return arm;
  }

  Signal at_rest_where_lost() const {
    Signal guesses = segment_.guesses.at(role_ + ".rotation");
    for (double& guess : guesses) guess *= 0;
    return guesses;
  }

  Segment& segment_;
  const Figure& figure_;
  Side side_;
  const Figure::Arm& arm_;
  const Surroundings around_;
  const ArmTake take_;
  double swing_;
  const std::string role_ = "arm_" + name_of(side_);
  const std::vector<Filmed>& filmed_ = take_.filmed;
  const double drop_ = drop_under_face();
  const Signal turns_;  ///< of the whole arm, as they were measured
};

}  // namespace

void retarget_arms(Segment& segment, const Figure& figure, const Retargeting& how,
                   const std::map<std::string, double>& swings) {
  if (!segment.body) return;
  const auto arms = filmed_arms(segment, how.fps);
  std::array<std::optional<ArmRetarget>, 2> retargets;
  std::array<std::optional<PlannedArm>, 2> plans;
  for (const Side side : landmarks::both_sides) {
    const auto& arm = figure.arms[side];
    const std::string role = "arm_" + name_of(side);
    if (arm && arm->reach() > 0 && segment.channels.contains(role + ".rotation"))
      plans[side] =
          retargets[side].emplace(segment, arms, figure, side, how, swings.contains(role) ? swings.at(role) : 1).plan();
  }
  keep_touches(plans, figure);
  for (const Side side : landmarks::both_sides)
    if (auto& retarget = retargets[side]) retarget->write(plans[side]);
}

}  // namespace animaudit::gesture
