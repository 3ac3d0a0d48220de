#include "oracles/gesture/likeness.hpp"

#include <cmath>

#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/gesture/filmed_arm.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/swing.hpp"

namespace animaudit::gesture {
namespace {

using landmarks::Pose;
using landmarks::Side;
using motion::Vec3;

constexpr std::size_t most_compared_frames = 600;
constexpr double least_hand_swing = 0.15;
constexpr double least_head_swing = 0.3;
/// Heads are compared at one size, so that a large one does not seem to move more.
constexpr double head_height = 0.5;

/// A single frame that lies far from two that agree would outweigh all the rest. Many such frames are the motion
/// itself.
Path without_outliers(const Path& all) {
  constexpr double least_leap = 0.25;
  constexpr std::size_t frames_for_one = 10;
  Path path = all;
  std::size_t dropped = 0;
  for (std::size_t at = 1; at + 1 < all.size(); ++at) {
    const double leap = std::min(length(all[at] - all[at - 1]), length(all[at] - all[at + 1]));
    if (!(leap > least_leap && 2 * length(all[at + 1] - all[at - 1]) < leap)) continue;
    path[at].x = landmarks::unseen;
    ++dropped;
  }
  return dropped * frames_for_one <= all.size() ? path : all;
}

/// What the played hand keeps to in the nearest quarter of the frames in which the filmed one touches.
std::optional<Touch> touch_of(Touch::Goal goal, const Signal& gaps, std::size_t frames, double out_of_reach) {
  // A hand that only brushes past in a long take is no part of the gesture.
  const std::size_t fewest_frames = std::max<std::size_t>(3, frames / 20);
  constexpr double quarter = 25;
  if (gaps.size() < fewest_frames) return std::nullopt;
  return Touch{goal, landmarks::percentile_of(gaps, quarter), std::max(0.0, out_of_reach)};
}

Likeness compare_paths(const Path& filmed, const Path& played, double rate) {
  constexpr double longest_delay = 1;
  // A wave agrees as well a whole cycle late, so a delay must be clearly better than none.
  constexpr double clear_gain = 0.1;
  Likeness likeness{swing_of(filmed, filmed), swing_of(played, filmed), correlation_of(filmed, played, 0)};
  const double on_time = likeness.direction;
  // Shifted by more than a third, a short take has too little left to compare.
  const auto most = std::min(static_cast<std::ptrdiff_t>(longest_delay * rate), std::ssize(filmed) / 3);
  for (std::ptrdiff_t shift = -most; shift <= most; ++shift)
    if (const double each = correlation_of(filmed, played, shift);
        each > std::max(likeness.direction, on_time + clear_gain))
      std::tie(likeness.direction, likeness.delay) = std::pair(each, static_cast<double>(shift) / rate);
  return likeness;
}

Vec3 head_at(double tilt, double height) {
  return {head_height * std::sin(tilt), height - head_height * std::cos(tilt), 0};
}

class TakeComparison {
 public:
  TakeComparison(const Inputs& inputs, const Rig& rig, const landmarks::Take& take, const rive::Animation& animation)
      : rig_(rig), puppet_(rig, inputs.manifest), take_(take), arm_length_(inputs.manifest.arm_length) {
    const std::span<const Pose> poses = take.kept_poses();
    const bool is_flipped = landmarks::is_flipped(poses, take.size);
    is_mirrored_ = take.settings.mirror.value_or(is_flipped);
    changes_sides_ = is_mirrored_ != is_flipped;
    const std::size_t step = poses.size() / most_compared_frames + 1;
    rate_ = take.fps / static_cast<double>(step);
    const double speed = animation.fps() * std::abs(animation.object->number(rive::Key::LinearAnimation_speed));
    for (std::size_t frame = 0; frame < poses.size(); frame += step) {
      filmed_.push_back(poses[frame]);
      rive::Pose pose = rig.rest();
      pose.apply(animation, std::min<double>(animation.first_frame() + static_cast<double>(frame) / take.fps * speed,
                                             animation.last_frame()));
      played_.push_back({puppet_.in(pose), head_in(pose)});
    }
    size_ = filmed_arm_length(filmed_);
    const auto width = [](const Pose& pose) {
      return length(pose[landmarks::left_shoulder] - pose[landmarks::right_shoulder]);
    };
    half_width_ = landmarks::median_of(landmarks::over(filmed_, width)) / 2 / size_;
  }

  std::optional<Likeness> of_hand(Side side) const {
    if (!has_arm(side)) return std::nullopt;
    Path filmed;
    Path played;
    for (std::size_t at = 0; at < filmed_.size(); ++at) {
      filmed.push_back(filmed_hand(at, side).hand * (1 / with_hand));
      played.push_back(played_hand(at, side));
    }
    if (is_barely_seen(filmed, rate_)) return std::nullopt;
    filmed = without_outliers(filmed);
    Likeness likeness = compare_paths(filmed, played, rate_);
    compare_by_reach(side, filmed, likeness);
    if (rest_.mouth) compare_at_face(side, filmed, std::move(played), likeness);
    if (const auto meeting = side == landmarks::left ? meeting_of_hands() : std::nullopt)
      likeness.touches.push_back(*meeting);
    return likeness;
  }

  std::optional<Likeness> of_head() const {
    using namespace landmarks;
    if (!rig_.node_of("head")) return std::nullopt;
    Path filmed;
    Path played;
    for (std::size_t at = 0; at < filmed_.size(); ++at) {
      const Vec3 eyes = filmed_[at][left_eye] - filmed_[at][right_eye];
      const double height = rig_.node_of("root") ? between_shoulders(filmed_[at]).y / take_.size : 0;
      filmed.push_back(head_at(std::atan(eyes.y / eyes.x) * (is_mirrored_ ? -1 : 1), height));
      if (std::isnan(height)) filmed.back().x = unseen;
      played.push_back(played_[at].head);
    }
    return std::ranges::any_of(filmed, is_seen) ? std::optional(compare_paths(filmed, played, rate_)) : std::nullopt;
  }

 private:
  struct Shown {
    Figure figure;
    Vec3 head;
  };

  /// From the shoulder, in arms.
  struct FilmedHand {
    Vec3 hand;
    Vec3 fingers;
    Vec3 mouth;
    Vec3 other_shoulder;
  };

  bool has_arm(Side side) const { return rest_.arms[side] && rest_.arms[side]->reach() > 0; }

  double furthest_reach(Side side) const { return rest_.arms[side].value().reach() * rest_.stretch(side); }

  FilmedHand filmed_hand(std::size_t at, Side played_side) const {
    using namespace landmarks;
    const Side side = (played_side == left) != changes_sides_ ? left : right;
    const auto place = [&](Part part) {
      const Vec3 line = (filmed_[at][part] - filmed_[at][on_side(left_shoulder, side)]) * (1 / size_);
      return Vec3{is_mirrored_ ? -line.x : line.x, line.y, 0};
    };
    const Vec3 wrist = place(on_side(left_wrist, side));
    const Vec3 hand = hand_past(wrist, place(on_side(left_elbow, side)));
    return {hand, fingers_of(place(on_side(left_finger, side)), wrist, hand), place(nose) + Vec3{0, nose_to_mouth, 0},
            place(side == left ? right_shoulder : left_shoulder)};
  }

  /// In arms with their hands, and between the shoulders in the performer's width.
  Vec3 played_hand(std::size_t at, Side side) const {
    const Figure::Arm& arm = played_[at].figure.arms[side].value();
    const double reach = rest_.arms[side].value().reach();
    Vec3 place = (arm.hand - arm.shoulder) * (1 / reach);
    if (const double inwards = Figure::outwards(side) * (arm.shoulder.x - arm.hand.x) / rest_.half_width(side);
        inwards > 0)
      place.x = -Figure::outwards(side) * (std::min(inwards, 1.0) * half_width_ / with_hand +
                                           std::max(inwards - 1, 0.0) * rest_.half_width(side) / reach);
    return place;
  }

  /// Whether the played hand would have to be out of reach, to get so far across its wider body.
  bool is_beyond_reach(Side side, double filmed_inwards) const {
    constexpr double nearly_straight = 0.9;
    const Figure::Arm& arm = rest_.arms[side].value();
    const double past_middle = filmed_inwards - half_width_ / with_hand;
    const double across = rest_.half_width(side) + past_middle * arm.reach();
    const Vec3 goal = arm.window.nearest_to(arm.shoulder - Vec3{Figure::outwards(side) * across, 0, 0});
    return past_middle > 0 && length(goal - arm.shoulder) > nearly_straight * furthest_reach(side);
  }

  /// No pose could swing such a hand as far by the body's width. So it may do so in arm lengths, or with all that it
  /// can reach standing for the filmed way across.
  void compare_by_reach(Side side, const Path& filmed, Likeness& likeness) const {
    Signal inwards;
    for (const Vec3 place : filmed) inwards.push_back(-Figure::outwards(side) * place.x);
    const double innermost = landmarks::percentile_of(inwards, 95);
    if (!is_beyond_reach(side, innermost)) return;
    for (const double inward_scale : {1.0, innermost / rest_.stretch(side)}) {
      Path played;
      for (const Shown& shown : played_) {
        const Figure::Arm& arm = shown.figure.arms[side].value();
        Vec3& place = played.emplace_back((arm.hand - arm.shoulder) * (1 / rest_.arms[side].value().reach()));
        if (Figure::outwards(side) * place.x < 0) place.x *= inward_scale;
      }
      if (const Likeness other{likeness.filmed_swing, swing_of(played, filmed)}; other.miss() < likeness.miss())
        likeness.played_swing = other.played_swing;
    }
  }

  /// A hand that goes to the face may also be measured from the mouth, however high a character has that.
  void compare_at_face(Side side, const Path& filmed, Path played, Likeness& likeness) const {
    constexpr double touching = 0.7;
    const Figure::Arm& arm = rest_.arms[side].value();
    std::vector<FilmedHand> hands;
    Signal near;
    for (std::size_t at = 0; at < filmed_.size(); ++at) {
      const FilmedHand& own = hands.emplace_back(filmed_hand(at, side));
      near.push_back(nearness_to_face(own.fingers, own.mouth));
    }
    const Signal at_face = where_it_stays(near, rate_);
    if (!(std::ranges::max(at_face) > 0)) return;
    Signal gaps;
    for (std::size_t at = 0; at < played.size(); ++at) {
      const FilmedHand& own = hands[at];
      const Figure& figure = played_[at].figure;
      const Vec3 from_mouth = (figure.arms[side].value().hand - figure.mouth.value()) * (1 / arm.reach());
      if (const Vec3 place = own.mouth + own.hand - own.fingers + from_mouth; landmarks::is_seen(place))
        played[at] = mixed(played[at], place * (1 / with_hand), at_face[at]);
      if (std::min(near[at], at_face[at]) > touching)
        gaps.push_back(length(from_mouth) - length(own.fingers - own.mouth));
    }
    const Likeness by_mouth = compare_paths(filmed, played, rate_);
    if (by_mouth.miss() < likeness.miss()) likeness.played_swing = by_mouth.played_swing;
    if (by_mouth.direction > likeness.direction)
      std::tie(likeness.direction, likeness.delay) = std::tie(by_mouth.direction, by_mouth.delay);
    const double lacking = length(rest_.mouth.value() - arm.shoulder) - furthest_reach(side);
    if (const auto touch = touch_of(Touch::Goal::face, gaps, filmed_.size(), lacking / arm.reach()))
      likeness.touches.push_back(*touch);
  }

  std::optional<Touch> meeting_of_hands() const {
    using landmarks::left;
    using landmarks::right;
    constexpr double touching = 0.15;
    if (!has_arm(right)) return std::nullopt;
    const std::array arms{rest_.arms[left].value(), rest_.arms[right].value()};
    const double reach = std::max(arms[0].reach(), arms[1].reach());
    Signal gaps;
    for (std::size_t at = 0; at < filmed_.size(); ++at) {
      const FilmedHand own = filmed_hand(at, left);
      const double apart = length(own.other_shoulder + filmed_hand(at, right).fingers - own.fingers);
      const auto& [one, other] = played_[at].figure.arms;
      if (apart < touching) gaps.push_back(length(one.value().hand - other.value().hand) / reach - apart);
    }
    const double lacking = length(arms[0].shoulder - arms[1].shoulder) - furthest_reach(left) - furthest_reach(right);
    return touch_of(Touch::Goal::other_hand, gaps, filmed_.size(), lacking / reach);
  }

  Vec3 head_in(const rive::Pose& pose) const {
    const auto head = rig_.node_of("head");
    const auto root = rig_.node_of("root");
    if (!head) return {};
    const rive::Matrix change = pose.world(*head) * rig_.rest().into(*head);
    return head_at(std::atan2(change.m[1], change.m[0]), root ? pose.world(*root).apply(0, 0)[1] / arm_length_ : 0);
  }

  const Rig& rig_;
  Puppet puppet_;
  Figure rest_ = puppet_.at_rest();
  const landmarks::Take& take_;
  double arm_length_;
  bool is_mirrored_ = false;
  bool changes_sides_ = false;
  double rate_ = 0;
  double size_ = 0;        ///< of the performer's arm
  double half_width_ = 0;  ///< of the performer's shoulders, in arms
  landmarks::Poses filmed_;
  std::vector<Shown> played_;
};

bool is_resized(const Inputs& inputs, const std::string& gesture, const std::map<std::string, Spec>& tracks,
                const std::vector<std::string>& roles) {
  return std::ranges::any_of(tracks, [&](const auto& track) {
    const auto& [channel, spec] = track;
    const Claims claims(inputs, gesture, channel);
    const Range limit = limit_of(inputs.defaults.limits, channel);
    const auto is_beyond = [&](double value) { return limit.clamp(value) != value; };
    return std::ranges::count(roles, role_of(channel)) > 0 &&
           (claims.magnitude() != claims.of(claims.video) || std::ranges::any_of(values_of(spec.keys), is_beyond));
  });
}

}  // namespace

ByChannel<Likeness> likeness_of(const Inputs& inputs, const ByChannel<Spec>& specs, const Rig& rig) {
  ByChannel<Likeness> all;
  for (const auto& [gesture, evidence] : inputs.evidence) {
    const rive::Animation* animation = find_named(rig.artboard.animations, gesture);
    if (!evidence.video || !evidence.video->take || animation == nullptr || !specs.contains(gesture)) continue;
    const std::map<std::string, Spec>& tracks = specs.at(gesture);
    if (std::ranges::all_of(tracks, [](const auto& track) { return track.second.keys.empty(); })) continue;
    const landmarks::Take& take = *evidence.video->take;
    const TakeComparison comparison(inputs, rig, take, *animation);
    const auto add = [&, &name = gesture](std::optional<Likeness> likeness, const std::vector<std::string>& roles) {
      const auto is_left_out = [&](const std::string& role) {
        return take.settings.leaves_out(role + (role == "root" ? ".y" : ".rotation"));
      };
      if (!likeness || std::ranges::any_of(roles, is_left_out)) return;
      likeness->least_swing = roles.front() == "head" ? least_head_swing : least_hand_swing;
      likeness->is_resized = is_resized(inputs, name, tracks, roles);
      likeness->is_exaggerated = take.settings.exaggerate.value_or(1) != 1;
      all[name][roles.front()] = *likeness;
    };
    for (const Side side : landmarks::both_sides)
      add(comparison.of_hand(side), {"arm_" + name_of(side), "forearm_" + name_of(side)});
    add(comparison.of_head(), {"head", "body", "root"});
  }
  return all;
}

}  // namespace animaudit::gesture
