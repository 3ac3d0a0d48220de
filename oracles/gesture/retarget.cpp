#include "oracles/gesture/retarget.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/gesture/arm_plan.hpp"
#include "oracles/gesture/files.hpp"
#include "oracles/gesture/swing.hpp"

// Places here are from the shoulder, in arm lengths, with x outwards and y down. Angles are lifts, in degrees.
namespace animaudit::gesture {
namespace {

using landmarks::Side;
using landmarks::unseen;
using motion::Vec3;

constexpr double whole_turn = 360;

double lift_along(Vec3 line) { return landmarks::lift_of(line, landmarks::left); }

Vec3 lifted(Vec3 line, double degrees) { return line_at(lift_along(line) + degrees) * length(line); }

Vec3 mixed(Vec3 from, Vec3 to, double share) { return from + (to - from) * share; }

/// Rises smoothly from 0 at `from` to 1 at `to`.
double ramp(double value, double from, double to) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// A bone as a share of its whole length. One that is nearly whole counts as whole, so that noise does not bend it.
Vec3 share_of_bone(Vec3 bone, double whole) {
  constexpr double nearly = 0.88;
  return bone * (1 / std::max(nearly * whole, length(bone)));
}

/// The performer's arm in one frame.
struct Filmed {
  Vec3 upper;
  Vec3 wrist{unseen, unseen, unseen};
  double half_width = 0;
  Vec3 mouth;  ///< may be unseen
  /// From 0 to 1. Both change slowly, so that a hand that only swings past keeps the size of its swing.
  double at_face = 0;
  double stays_inside = 0;

  bool is_seen() const { return landmarks::is_seen(wrist); }
  Vec3 fore() const { return wrist - upper; }
  Vec3 hand() const { return wrist + fore() * hand_share; }
  /// 0 at the shoulder, and 1 at the middle of the body.
  double inwardness() const { return -hand().x / half_width; }
  /// How much the hand's place counts, against the arm's change from rest.
  double placedness() const {
    return std::max({ramp(inwardness(), 0.3, 0.7), at_face, ramp(length(wrist), 0.85, 0.55)});
  }
};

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

/// By frame.
using Aims = std::vector<std::optional<Aim>>;

/// A planned arm.
struct Plan {
  std::array<Signal, 2> turns;  ///< the arm's and the forearm's, clockwise, and NaN where the wrist is not seen
  std::vector<Vec3> hands;
};

class ArmRetarget {
 public:
  ArmRetarget(Segment& segment, const Figure& figure, Side side, double fps, Smoothing smoothing, double swing)
      : segment_(segment),
        figure_(figure),
        side_(side),
        arm_(figure.arms[side].value()),
        fps_(fps),
        smoothing_(smoothing),
        swing_(swing),
        filmed_(filmed_arm(segment, side, fps)),
        other_(filmed_arm(segment, side == landmarks::left ? landmarks::right : landmarks::left, fps)),
        turns_(segment.channels.at(role_ + ".rotation")) {}

  void run() && {
    for (const char* prop : {".x", ".y"}) segment_.channels.erase(role_ + prop);
    if (is_barely_seen()) return rest();
    arm_.elbow ? pose_two_bones(*arm_.elbow) : pose_one_piece();
  }

 private:
  Vec3 own(Vec3 line) const { return Vec3{Figure::outwards(side_) * line.x, line.y, 0} * (1 / arm_.reach()); }
  double clockwise() const { return -Figure::outwards(side_); }

  bool is_barely_seen() const {
    constexpr double least_share = 0.15;
    constexpr double most_of_it = 0.5;
    // A detector finds a wrist at the picture's edge for moments, and in the wrong places.
    constexpr double glimpse_seconds = 0.5;
    double seen = 0;
    double steadily = 0;
    for (const FrameRange run :
         runs_where(0, filmed_.size(), [&](std::size_t frame) { return filmed_[frame].is_seen(); })) {
      const auto frames = static_cast<double>(run.count());
      seen += frames / static_cast<double>(filmed_.size());
      if (frames > glimpse_seconds * fps_) steadily += frames / static_cast<double>(filmed_.size());
    }
    return seen < most_of_it && steadily < least_share;
  }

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
    constexpr double margin = 0.05;
    constexpr double widest_overhang = 0.4;
    const double half_width = figure_.half_width(side_) / arm_.reach();
    Vec3 plain = filmed.hand() * (1 / with_hand);
    // Between the shoulders, places go by the body's width, so that hands that meet on the one meet on the other.
    if (const double inwards = filmed.inwardness(); inwards > 0)
      plain.x =
          std::lerp(plain.x, -half_width * std::min(inwards, 1.0) - std::max(inwards - 1, 0.0) * filmed.half_width,
                    ramp(inwards, 0, 0.4));
    // A hand that is lifted beside the head stays beside a larger one.
    const double overhang = std::clamp(figure_.head_width / 2 / arm_.reach() - half_width, 0.0, widest_overhang);
    plain.x += overhang * ramp(filmed.hand().y, 0.3, -0.1) * (1 - filmed.stays_inside);
    if (figure_.mouth && filmed.at_face > 0)
      plain = mixed(plain, own(*figure_.mouth - arm_.shoulder) + filmed.hand() - filmed.mouth, filmed.at_face);
    Vec3 target = mixed(relative, plain, filmed.placedness());
    if (!figure_.is_on_artboard(arm_.hand)) return target;
    const Vec3 corner = own(figure_.top_left - arm_.shoulder);
    const Vec3 other = own(figure_.bottom_right - arm_.shoulder);
    for (const std::size_t axis : {0U, 1U})
      target[axis] = std::max(std::min(corner[axis], other[axis]) + margin,
                              std::min(target[axis], std::max(corner[axis], other[axis]) - margin));
    return target;
  }

  template <class Relative>
  std::vector<Vec3> targets_of(Relative relative) const {
    std::vector<Vec3> targets;
    targets.reserve(filmed_.size());
    for (const Filmed& each : filmed_) targets.push_back(each.is_seen() ? target_of(each, relative(each)) : each.wrist);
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
      const Signal steady = moving_mean(without_gaps(pushes[axis]), cycle_seconds * fps_);
      for (std::size_t frame = 0; frame < targets.size(); ++frame)
        if (filmed_[frame].is_seen()) targets[frame][axis] += steady[frame] * filmed_[frame].placedness();
    }
  }

  void pose_one_piece() {
    constexpr double percent = 100;
    const Limb limb{.rests = {lift_along(own(arm_.hand - arm_.shoulder)), 0}};
    const double rest = filmed_rest(role_ + ".rotation", landmarks::hanging_lift,
                                    [](const Filmed& each) { return lift_along(each.wrist); });
    std::vector<Vec3> targets =
        targets_of([&](const Filmed& each) { return lifted(share_of_bone(each.wrist, 1), limb.rests[0] - rest); });
    keep_from_shoulder(targets, Limb::shortest);
    const Plan plan = sized_plan(limb, [&](std::size_t frame) { return Aim{targets[frame]}; });
    Signal reaches;
    for (const Vec3 hand : plan.hands) reaches.push_back(percent * (length(hand) - 1));
    segment_.channels[role_ + ".rotation"] = plan.turns[0];
    segment_.channels[reach_of(role_)] = std::move(reaches);
    segment_.guesses[reach_of(role_)] = at_rest_where_lost();
  }

  void pose_two_bones(Vec3 elbow) {
    const std::array bones{own(elbow - arm_.shoulder), own(arm_.hand - elbow)};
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
    keep_from_shoulder(targets, std::abs(limb.lengths[0] - limb.lengths[1]));
    const Plan plan = sized_plan(limb, [&](std::size_t frame) {
      return Aim{targets[frame], bones_of(filmed_[frame], 1 - filmed_[frame].placedness())};
    });
    segment_.channels["upper_" + role_ + ".rotation"] = plan.turns[0];
    segment_.channels["fore" + role_ + ".rotation"] = plan.turns[1];
    segment_.guesses["upper_" + role_ + ".rotation"] = segment_.guesses.at(role_ + ".rotation");
    segment_.guesses["fore" + role_ + ".rotation"] = at_rest_where_lost();
  }

  template <class AimIn>
  Plan sized_plan(const Limb& limb, AimIn aim_in) const {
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
    aims = best_sized(limb, std::move(aims));
    scale_swing(aims, swing_, true);
    return plan_for(limb, aims);
  }

  /// An arm that cannot fold as the performer's does swings a hand near its shoulder too far, or too little. So the
  /// aims' swing is scaled until the hand's is about the filmed one.
  Aims best_sized(const Limb& limb, Aims aims) const {
    constexpr int most_tries = 5;
    constexpr double slack = 0.1;  // these two are logarithms of a size
    constexpr double largest_step = 0.25;
    Aims best = aims;
    double least_miss = is_mostly_placed() ? HUGE_VAL : 0;
    for (int attempt = 0; attempt < most_tries && least_miss > slack; ++attempt) {
      const double miss = std::log(size_of(plan_for(limb, aims)));
      if (std::abs(miss) < least_miss) std::tie(best, least_miss) = std::pair(aims, std::abs(miss));
      scale_swing(aims, std::exp(std::clamp(-miss, -largest_step, largest_step) / (1 + attempt / 2.0)), false);
    }
    return best;
  }

  /// If not, the arm mostly just turns as the performer's does.
  bool is_mostly_placed() const {
    constexpr std::ptrdiff_t most_seen_for_one_placed = 4;
    const auto is_placed = [](const Filmed& each) { return each.is_seen() && each.placedness() > 0.5; };
    return std::ranges::count_if(filmed_, is_placed) * most_seen_for_one_placed >=
           std::ranges::count_if(filmed_, &Filmed::is_seen);
  }

  Plan plan_for(const Limb& limb, Aims aims) const {
    if (!arm_.elbow) pass_shoulder(aims, filmed_path());
    Plan plan;
    for (std::size_t frame = 0; const auto& angles : plan_arm(limb, aims, fps_)) {
      const bool is_seen = filmed_[frame].is_seen();
      for (const std::size_t bone : {0U, 1U}) plan.turns[bone].push_back(is_seen ? clockwise() * angles[bone] : unseen);
      plan.hands.push_back(is_seen ? limb.hand_at(angles, aims[frame].value().target) : filmed_[frame].wrist);
      ++frame;
    }
    return plan;
  }

  Path filmed_path() const {
    Path path;
    for (const Filmed& each : filmed_) path.push_back(each.hand() * (1 / with_hand));
    return path;
  }

  /// Where the planned hand will be, in the performer's terms: between the shoulders by the body's width, and at the
  /// face from the mouth.
  Path played_path(const Plan& plan) const {
    const double half_width = figure_.half_width(side_) / arm_.reach();
    std::array<Signal, 2> axes;
    for (std::size_t frame = 0; frame < filmed_.size(); ++frame) {
      const Filmed& filmed = filmed_[frame];
      Vec3 place = plan.hands[frame];
      place.x -= std::clamp(place.x, -half_width, 0.0) * (1 - filmed.half_width / with_hand / half_width);
      if (figure_.mouth && filmed.at_face > 0)
        place = mixed(place, (filmed.mouth + plan.hands[frame] - own(*figure_.mouth - arm_.shoulder)) * (1 / with_hand),
                      filmed.at_face);
      for (const std::size_t axis : {0U, 1U}) axes[axis].push_back(place[axis]);
    }
    for (Signal& axis : axes) axis = smoothed(without_gaps(std::move(axis)), smoothing_);
    Path path;
    for (std::size_t frame = 0; frame < filmed_.size(); ++frame) path.push_back({axes[0][frame], axes[1][frame], 0});
    return path;
  }

  /// The swing of a plan, as a share of the filmed one. 1 if that is too small to tell.
  double size_of(const Plan& plan) const {
    constexpr double least_swing = 0.15;
    const Path filmed = filmed_path();
    return swing_of(filmed, filmed) > least_swing ? swing_of(played_path(plan), filmed) / swing_of(filmed, filmed) : 1;
  }

  /// A hand that touches the face or the other hand stays there, and the rest of its path is scaled about that place.
  void scale_swing(Aims& aims, double factor, bool scales_straight_arm) const {
    Path aimed;
    Path touching;
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      if (!filmed_[frame].is_seen()) continue;
      aimed.push_back(aims[frame].value().target);
      if (contact_in(frame) > 0.5) touching.push_back(aimed.back());
    }
    const Vec3 axis = main_axis(filmed_path());
    const Vec3 anchor = middle_of(touching.empty() ? aimed : touching);
    for (std::size_t frame = 0; frame < aims.size(); ++frame) {
      const double share =
          touching.empty() && !scales_straight_arm ? filmed_[frame].placedness() : 1 - contact_in(frame);
      if (auto& aim = aims[frame]; aim && filmed_[frame].is_seen())
        aim->target = aim->target + axis * (dot(aim->target - anchor, axis) * (factor - 1) * share);
    }
  }

  /// 1 for a hand that has to reach the face or the other hand.
  double contact_in(std::size_t frame) const {
    return std::max(filmed_[frame].at_face, std::min(filmed_[frame].stays_inside, other_[frame].stays_inside));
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
  double fps_;
  Smoothing smoothing_;
  double swing_;
  const std::string role_ = "arm_" + name_of(side_);
  const std::vector<Filmed> filmed_;
  const std::vector<Filmed> other_;
  const Signal turns_;  ///< of the whole arm, as they were measured
};

}  // namespace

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

void retarget_arms(Segment& segment, const Figure& figure, double fps, Smoothing smoothing,
                   const std::map<std::string, double>& swings) {
  for (const Side side : landmarks::both_sides) {
    const auto& arm = figure.arms[side];
    const std::string role = "arm_" + name_of(side);
    if (segment.body && arm && arm->reach() > 0 && segment.channels.contains(role + ".rotation"))
      ArmRetarget(segment, figure, side, fps, smoothing, swings.contains(role) ? swings.at(role) : 1).run();
  }
}

}  // namespace animaudit::gesture
