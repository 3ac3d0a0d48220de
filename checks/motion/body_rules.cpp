// Rules on what a human body can do.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/rules.hpp"
#include "oracles/model/motion/capsules.hpp"
#include "oracles/model/motion/kernels.hpp"
#include "oracles/model/motion/posture.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Human;

constexpr Option max_backbend{.key = "max_backbend",
                              .unit = "°",
                              .fallback = 35,
                              .max = 180,
                              .doc = "How far a knee or an elbow may bend the wrong way."};
constexpr Option max_joint_turn{.key = "max_turn",
                                .unit = "°",
                                .fallback = 120,
                                .max = 180,
                                .doc = "How far a head, an ankle or one joint of the spine may be turned from rest."};
constexpr Option max_twist{
    .key = "max_twist", .unit = "°", .fallback = 150, .max = 180, .doc = "How far a hand may be turned or twisted."};

/// Null, with the rule skipped, if the skeleton is no human's.
const Human* human_in(const Clip& clip, Context& context) {
  if (clip.human() == nullptr) context.skip("the skeleton is not recognisably human");
  return clip.human();
}

/// Two rules share it.
const motion::Posture& posture_of(const Clip& clip, const Human& human, Context& context) {
  struct ByClip {
    mutable std::map<const Clip*, motion::Posture> all;
  };
  auto& postures = context.once<ByClip>([] { return std::make_shared<const ByClip>(); }).all;
  return postures.try_emplace(&clip, clip, human).first->second;
}

/// The stretches in which a measure is over its limit. Those under half a second apart are one, as a measure hovers
/// about its limit.
std::vector<Event> excesses(const Clip& clip, std::size_t joint, double limit, std::string_view unit,
                            const motion::Series& values) {
  constexpr double longest_pause = 0.5;
  std::vector<Event> events;
  if (motion::kernels::largest(values.begin(), values.size()) <= limit) return events;
  for (std::size_t frame = clip.lead_in(); frame < values.size(); ++frame) {
    const double value = values[frame];
    if (!(value > limit)) continue;
    if (events.empty() || static_cast<double>(frame - events.back().frames.last) / clip.fps() > longest_pause)
      events.push_back({joint, {frame, frame}, frame, value, limit, unit});
    Event& event = events.back();
    event.frames.last = frame;
    if (value > event.measured) std::tie(event.measured, event.worst_frame) = std::pair(value, frame);
  }
  return events;
}

void check_anatomy(const Clip& clip, Context& context) {
  const Human* human = human_in(clip, context);
  if (human == nullptr) return;
  const motion::Posture& posture = posture_of(clip, *human, context);
  const auto hold = [&](std::size_t joint, const Option& option, std::string_view wording,
                        const motion::Series& angles) {
    for (const Event& event : excesses(clip, joint, context.number(option), "°", angles)) {
      Finding finding = finding_of(clip, event, wording);
      // Animators break a joint for a few frames to sell a strike, and roll a wrist to hold a prop.
      constexpr double longest_smear = 0.3;
      if (clip.motion().keys &&
          (&option == &max_twist || static_cast<double>(event.frames.count()) / clip.fps() < longest_smear)) {
        finding.severity = Severity::note;
        finding.message += "; in a keyed clip this may be meant";
      }
      context.report(finding,
                     finding.subject + (&option == &max_backbend ? ": bend the wrong way" : ": turn from rest"),
                     angles.size(), [&](std::size_t frame) { return angles[frame]; });
    }
  };
  const auto hold_turn = [&](std::size_t joint, std::size_t ancestor) {
    hold(joint, max_joint_turn, "is turned {} from rest", posture.turn(joint, ancestor));
  };
  for (std::size_t side = 0; side < 2; ++side)
    hold(human->legs[side].middle, max_backbend, "bends {} the wrong way", posture.knee_backwards(side));
  if (!posture.has_turns()) return context.qualify("the skeleton has no recorded turns, so only the knees are judged");
  const auto hold_to_usual = [&](std::size_t joint, const Option& option) {
    hold(joint, option, "is turned {} from its usual pose", posture.turn_from_usual(joint));
  };
  for (std::size_t side = 0; side < 2; ++side) {
    const motion::Limb& arm = human->arms[side];
    if (human->stands_at_rest) {
      hold(arm.middle, max_backbend, "bends {} the wrong way", posture.elbow_backwards(side));
      hold(arm.end, max_twist, "is twisted {} from rest", posture.hand_twist(side));
      hold_turn(human->legs[side].end, human->legs[side].middle);
    } else {
      hold_to_usual(arm.end, max_twist);
      hold_to_usual(human->legs[side].end, max_joint_turn);
    }
  }
  for (std::size_t j = human->head.value_or(human->chest); j > human->hips && !clip.joints()[j].is_root();
       j = clip.joints()[j].parent_index()) {
    if (clip.anatomy().carries_travel[j]) continue;
    const std::size_t parent = clip.joints()[j].parent_index();
    // Such a rig may give each bone any axes. A neck that keeps to its rest pose shows that this one does not.
    const bool has_neutral_pose = human->stands_at_rest || (j == human->head && posture.is_mostly_near_rest(parent));
    has_neutral_pose ? hold_turn(j, parent) : hold_to_usual(j, max_joint_turn);
  }
  if (!human->stands_at_rest) context.qualify("the skeleton has no standing rest pose, so the elbows are not judged");
}

void check_sides(const Clip& clip, Context& context) {
  const Human* human = human_in(clip, context);
  if (human == nullptr || !posture_of(clip, *human, context).is_mirrored()) return;
  const motion::Joint& foot = clip.joints()[human->legs[0].end];
  context.report({.message = fmt::format(
                      "{} is on the body's right, going by the way that the toes point and the knees bend", foot.name),
                  .subject = "sides",
                  .line = foot.place.line,
                  .frames = clip.motion().all_frames()});
}

constexpr Option max_depth{.key = "max_depth",
                           .unit = "S",
                           .fallback = 0.02,
                           .doc =
                               "How deep a limb may lie in the trunk or in another limb. S is the skeleton's size: its "
                               "longest path, hand to foot."};

/// They are thinner than any body, so that a limb which only presses on another is clear of it.
std::vector<std::pair<motion::Capsule, motion::Capsule>> parts_that_can_meet(const Clip& clip, const Human& human) {
  const auto capsule = [&](std::size_t from, std::size_t to, double radius) {
    return motion::Capsule{clip.joints()[from].name, from, to, radius * clip.size()};
  };
  constexpr double trunk_radius = 0.04;
  constexpr double thigh_radius = 0.022;
  constexpr double limb_radius = 0.014;
  motion::Capsule trunk = capsule(human.hips, human.chest, trunk_radius);
  trunk.name = "the trunk";
  std::vector<std::pair<motion::Capsule, motion::Capsule>> pairs;
  std::array<std::vector<motion::Capsule>, 2> legs;
  for (std::size_t side = 0; side < 2; ++side) {
    pairs.emplace_back(capsule(human.arms[side].middle, human.arms[side].end, limb_radius), trunk);
    legs[side] = {capsule(human.legs[side].upper, human.legs[side].middle, thigh_radius),
                  capsule(human.legs[side].middle, human.legs[side].end, limb_radius)};
  }
  for (std::size_t side = 0; side < 2; ++side) {
    for (const motion::Capsule& other : legs[1]) pairs.emplace_back(legs[0][side], other);
    for (const auto& leg : legs) pairs.emplace_back(pairs[side].first, leg[0]);
  }
  pairs.emplace_back(pairs[0].first, pairs[1].first);
  return pairs;
}

void check_penetration(const Clip& clip, Context& context) {
  if (clip.motion().bones_are_assumed) return context.skip("the file has no bone lengths");
  const Human* human = human_in(clip, context);
  if (human == nullptr) return;
  constexpr double least_seconds = 0.1;
  for (const auto& [limb, other] : parts_that_can_meet(clip, *human)) {
    const motion::Series depths = overlaps(clip, limb, other);
    std::vector<Event> events = excesses(clip, limb.from, context.number(max_depth), "S", depths);
    std::erase_if(events, [&](const Event& event) {
      return static_cast<double>(event.frames.count()) / clip.fps() < least_seconds &&
             event.frames.count() < clip.frame_count();
    });
    if (events.empty()) continue;
    Finding finding =
        finding_of(clip,
                   *std::max_element(events.begin(), events.end(),
                                     [](const Event& a, const Event& b) { return a.measured < b.measured; }),
                   "lies {} deep");
    finding.message.insert(finding.message.rfind(" (limit"), " in " + other.name);
    if (events.size() > 1) finding.message += fmt::format(", the deepest of {} times", events.size());
    finding.subject += "/" + other.name;
    context.report(finding, finding.subject + ": depth", depths.size(),
                   [&](std::size_t frame) { return depths[frame]; });
  }
}

}  // namespace

const Rule motion_anatomy{
    .id = "motion.anatomy",
    .severity = Severity::warning,
    .summary = "A human's joint is bent or twisted past what a body can do.",
    .why =
        "When a solver flips a joint, the joint often stays flipped. `motion.pop` sees one frame at most, while the "
        "head is upside down for the rest of the take.",
    .fix = "Re-solve the frames named. Turn the rule off for a creature or a cartoon that only has a human's skeleton.",
    .details =
        "A skeleton counts as human if its joint names show two hands and two feet, its limbs have roughly human "
        "proportions, and it does not go on all fours. Turns are measured from the rest pose, and if that is not a "
        "standing pose, wrists, ankles and the spine are measured from their usual pose in the clip, and elbows are "
        "not judged. "
        "In a keyed clip, such as glTF or FBX, a twisted wrist and any fault "
        "shorter than 0.3 s are notes.",
    .options = {&max_backbend, &max_joint_turn, &max_twist},
    .checks = {on<check_anatomy>()}};

const Rule motion_penetration{
    .id = "motion.penetration",
    .severity = Severity::note,
    .summary = "A human's limb lies inside the trunk or another limb.",
    .why = "Retargeting to other proportions puts an arm through the chest.",
    .fix = "Turn the limb out over the frames named, or add a corrective layer.",
    .details =
        "The forearms, thighs, shins and trunk are modelled as capsules that are thinner than any real body. Two of "
        "them must overlap for 0.1 s to be reported. To judge a mesh, use `skin.penetration`.",
    .options = {&max_depth},
    .checks = {on<check_penetration>()}};

const Rule skeleton_mirrored{
    .id = "skeleton.mirrored",
    .severity = Severity::warning,
    .summary = "A human's left and right are exchanged.",
    .why =
        "It happens when an export changes handedness, or a clip is mirrored and its joints are not renamed. The sword "
        "ends up in the other hand, and the limbs cross when the clip is retargeted.",
    .fix = "Export with right-handed axes, or exchange the names of the two sides.",
    .checks = {on<check_sides>()}};

}  // namespace animaudit::checks
