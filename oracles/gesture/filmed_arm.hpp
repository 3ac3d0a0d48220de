#pragma once

// The performer's arm through a take, in the space in which a character's is posed.

#include "oracles/gesture/arm_space.hpp"
#include "oracles/gesture/performer.hpp"
#include "oracles/gesture/swing.hpp"

namespace animaudit::gesture {

/// In arms.
inline constexpr double nose_to_mouth = 0.1;
/// A hand reaches this share of a forearm past its wrist.
inline constexpr double hand_share = 0.25;
/// An arm with its hand, in arms.
inline constexpr double with_hand = 1 + hand_share / 2;

/// The performer's arm in one frame.
struct Filmed {
  motion::Vec3 upper;
  motion::Vec3 wrist{landmarks::unseen, landmarks::unseen, landmarks::unseen};
  double half_width = 0;
  /// Where `hand` would be if the fingers touched the mouth. It may be unseen.
  motion::Vec3 mouth;
  /// From 0 to 1. Both change slowly, so that a hand that only swings past keeps the size of its swing.
  double at_face = 0;
  double stays_inside = 0;
  /// From its fingers to those of the other hand, if both are seen.
  double from_other = landmarks::unseen;

  bool is_seen() const { return landmarks::is_seen(wrist); }
  motion::Vec3 fore() const { return wrist - upper; }
  motion::Vec3 hand() const { return wrist + fore() * hand_share; }
  /// 0 at the shoulder, and 1 at the middle of the body.
  double inwardness() const { return -hand().x / half_width; }
  /// How much the hand's place counts, against the arm's change from rest.
  double placedness() const {
    return std::max({ramp(inwardness(), 0.3, 0.7), at_face, ramp(length(wrist), 0.85, 0.55)});
  }
};

/// By side and frame. The segment must have its body.
std::array<std::vector<Filmed>, 2> filmed_arms(const Segment& segment, double fps);

/// Of the hand, in arms with their hands.
Path path_of(const std::vector<Filmed>& arm);

/// Whether a hand with that path is seen too little to be played, or to be compared.
bool is_barely_seen(const Path& path, double fps);

/// The length of an arm in a take. One that mostly points at the camera is as long as it is ever seen to be.
double filmed_arm_length(std::span<const landmarks::Pose> poses);

/// Where a hand lies past its wrist. It is at the wrist if the elbow is not seen.
motion::Vec3 hand_past(motion::Vec3 wrist, motion::Vec3 elbow);

/// Where the fingers are. If they are not seen, or too far from the wrist to be its own, they are taken to be at
/// `hand`. All lengths are in arms.
motion::Vec3 fingers_of(motion::Vec3 seen, motion::Vec3 wrist, motion::Vec3 hand);

/// 1 for fingers at the mouth, and 0 if they are away from it or no higher than the shoulder. Both are from the
/// shoulder, in arms.
double nearness_to_face(motion::Vec3 fingers, motion::Vec3 mouth);

/// Near 1 where shares from 0 to 1 stay high for a while, and 0 where they only touch it.
Signal where_it_stays(const Signal& shares, double fps);

}  // namespace animaudit::gesture
