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
/// Heads are compared at one size, so that a large one does not seem to move more.
constexpr double head_height = 0.5;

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
  }

  std::optional<Likeness> of_hand(Side side) const {
    using namespace landmarks;
    constexpr double least_seen = 0.5;
    const Figure rest = puppet_.at_rest();
    if (!rest.arms[side] || !(rest.arms[side]->reach() > 0)) return std::nullopt;
    const Side filmed_side = changes_sides_ ? (side == left ? right : left) : side;
    const double size = filmed_arm_length(filmed_) * with_hand;
    const double half_width =
        median_of(over(filmed_, [](const Pose& pose) { return length(pose[left_shoulder] - pose[right_shoulder]); })) /
        2;
    Path filmed;
    Path played;
    Path from_mouth;
    Signal at_face;
    for (std::size_t at = 0; at < filmed_.size(); ++at) {
      const Pose& pose = filmed_[at];
      const Vec3 wrist = pose[on_side(left_wrist, filmed_side)];
      const Vec3 elbow = pose[on_side(left_elbow, filmed_side)];
      const Vec3 hand = is_seen(elbow) ? wrist + (wrist - elbow) * hand_share : wrist;
      filmed.push_back((hand - pose[on_side(left_shoulder, filmed_side)]) * (1 / size));
      if (is_mirrored_) filmed.back().x *= -1;

      const Figure::Arm& arm = played_[at].figure.arms[side].value();
      Vec3 place = (arm.hand - arm.shoulder) * (1 / rest.arms[side]->reach());
      const double inwards = Figure::outwards(side) * (arm.shoulder.x - arm.hand.x) / rest.half_width(side);
      if (inwards > 0)
        place.x =
            -Figure::outwards(side) * (std::min(inwards, 1.0) * half_width / size +
                                       std::max(inwards - 1, 0.0) * rest.half_width(side) / rest.arms[side]->reach());
      played.push_back(place);
      Vec3 mouth =
          (pose[nose] - pose[on_side(left_shoulder, filmed_side)]) * (with_hand / size) + Vec3{0, nose_to_mouth, 0};
      if (is_mirrored_) mouth.x *= -1;
      const auto& own = played_[at].figure.mouth;
      at_face.push_back(own ? nearness_to_face(filmed.back() * with_hand, mouth) : 0);
      from_mouth.push_back(own && is_seen(mouth)
                               ? (mouth + (arm.hand - *own) * (1 / rest.arms[side]->reach())) * (1 / with_hand)
                               : place);
    }
    if (static_cast<double>(std::ranges::count_if(filmed, is_seen)) < least_seen * static_cast<double>(filmed.size()))
      return std::nullopt;
    Likeness likeness = compare_paths(filmed, played, rate_);
    // A hand that goes to the face may also be measured from the mouth, however high a character has that.
    if (at_face = where_it_stays(at_face, rate_); std::ranges::max(at_face) > 0) {
      for (std::size_t at = 0; at < played.size(); ++at) played[at] = mixed(played[at], from_mouth[at], at_face[at]);
      const Likeness by_mouth = compare_paths(filmed, played, rate_);
      if (by_mouth.miss() < likeness.miss()) likeness.played_swing = by_mouth.played_swing;
      if (by_mouth.direction > likeness.direction)
        std::tie(likeness.direction, likeness.delay) = std::tie(by_mouth.direction, by_mouth.delay);
    }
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

  Vec3 head_in(const rive::Pose& pose) const {
    const auto head = rig_.node_of("head");
    const auto root = rig_.node_of("root");
    if (!head) return {};
    const rive::Matrix change = pose.world(*head) * rig_.rest().into(*head);
    return head_at(std::atan2(change.m[1], change.m[0]), root ? pose.world(*root).apply(0, 0)[1] / arm_length_ : 0);
  }

  const Rig& rig_;
  Puppet puppet_;
  const landmarks::Take& take_;
  double arm_length_;
  bool is_mirrored_ = false;
  bool changes_sides_ = false;
  double rate_ = 0;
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
