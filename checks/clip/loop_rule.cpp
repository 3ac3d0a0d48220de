// Whether a clip that is declared to loop does.

#include <fmt/core.h>

#include <algorithm>

#include "checks/morph/weight_checks.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/roughness.hpp"
#include "oracles/model/motion/travel.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Vec3;

constexpr Option loops{
    .key = "loops", .type = OptionType::flag, .fallback = 0, .doc = "Whether the clip is a loop.", .is_contract = true};
constexpr Option max_gap{
    .key = "max_gap",
    .unit = "S",
    .fallback = 0.01,
    .doc = "How far a joint may jump at the seam. S is the skeleton's size: its longest path, hand to foot."};
constexpr Option max_seam_turn{
    .key = "max_turn", .unit = "°", .fallback = 5, .doc = "How far a joint may turn at the seam."};
constexpr Option max_kick{
    .key = "max_speed_change",
    .unit = "S/s",
    .fallback = 0.5,
    .doc = "How much a joint's velocity may change at the seam, on top of its largest change within the clip."};
constexpr Option max_twitch{
    .key = "max_turn_speed_change",
    .unit = "°/s",
    .fallback = 120,
    .doc =
        "How much a joint's turning speed may change at the seam, on top of twice its largest change within the clip."};

/// One kind of break at the seam, by joint.
struct Seam {
  double size = 0;
  std::size_t joint = 0;
  std::map<std::size_t, double> by_joint;

  void take(double value, std::size_t of) {
    by_joint[of] = std::max(by_joint[of], value);
    if (value > size) std::tie(size, joint) = std::pair(value, of);
  }
};

/// A clip of three frames or more, with its travel taken out.
class Cycle {
 public:
  explicit Cycle(const Clip& clip)
      : clip_(clip), last_(clip.frame_count() - 1), root_(traveller(clip)), travels_(clip.joints().size()) {
    std::vector<bool> is_below_root(travels_.size());
    for (std::size_t j = 0; j < travels_.size(); ++j) {
      const motion::Joint& joint = clip.joints()[j];
      is_below_root[j] = j == root_ || (!joint.is_root() && is_below_root[joint.parent_index()]);
      // Any other joint either keeps pace, as an IK foot does, or stays behind, as the armature's own node does.
      const Vec3 own = clip.position(j, last_) - clip.position(j, 0);
      travels_[j] = is_below_root[j] || length(own - (ground(last_) - ground(0))) < length(own);
      if (!joint.is_helper) judged_.push_back(j);
    }
    // A keyed loop ends on its first pose, and a captured one may end a frame before it.
    ends_before_ = !clip.motion().keys && gaps(true).size < gaps(false).size;
  }

  Seam gaps() const { return gaps(ends_before_); }

  Seam turns() const {
    Seam seam;
    for (const std::size_t j : judged_)
      seam.take(angle_between(clip_.motion().rotation(j, last_), clip_.motion().rotation(j, 0)) -
                    (ends_before_ ? clip_.summary(j).peak_turn : 0),
                j);
    return seam;
  }

  Seam kicks() const {
    Seam seam = speed_changes(1, [&](std::size_t j, std::size_t frame) { return step(j, frame); });
    // The travel that was taken out has a seam too. A jump on the last key is no travel, so the ends set no allowance.
    const motion::Path travel = motion::path_of(clip_, root_);
    double steadiest = 0;
    for (std::size_t frame = 2; frame + 1 < last_; ++frame)
      steadiest = std::max(steadiest, length(motion::acceleration(travel, frame)));
    const double change = std::abs(length(travel[1] - travel[0]) - length(travel[last_] - travel[last_ - 1]));
    seam.take((change - 2 * steadiest) * clip_.fps(), root_);
    return seam;
  }

  /// Animators put the sharpest pose of a cycle, such as a heel strike, on its seam, so the allowance is doubled.
  Seam twitches() const {
    return speed_changes(2, [&](std::size_t j, std::size_t frame) { return spin(j, frame); });
  }

  /// Whether the pose stands still for the last frame alone.
  bool has_doubled_end() const {
    constexpr double least_turn = 0.5;
    constexpr double still_share = 0.02;
    const auto fastest = [&](std::size_t frame) {
      double turn = 0;
      for (const std::size_t j : judged_) turn = std::max(turn, length(spin(j, frame)));
      return turn;
    };
    const auto stands_still = [&](std::size_t frame) {
      const double around = std::min(fastest(frame - 1), fastest(frame == last_ ? 1 : frame + 1));
      return around > least_turn && fastest(frame) < still_share * around;
    };
    // A clip that is drawn on twos, or has STEP keys, stands still throughout.
    return stands_still(last_) && runs_where(2, last_, stands_still).empty();
  }

 private:
  Vec3 ground(std::size_t frame) const {
    Vec3 point = clip_.position(root_, frame);
    point[up_of(clip_)] = 0;
    return point;
  }
  Vec3 place(std::size_t j, std::size_t frame) const {
    return (clip_.position(j, frame) - (travels_[j] ? ground(frame) : Vec3{})) * (1 / clip_.size());
  }
  /// These two lead into `frame`.
  Vec3 step(std::size_t j, std::size_t frame) const { return place(j, frame) - place(j, frame - 1); }
  Vec3 spin(std::size_t j, std::size_t frame) const {
    return rotation_vector(inverse(clip_.motion().rotation(j, frame - 1)) * clip_.motion().rotation(j, frame));
  }

  Seam gaps(bool is_a_step_short) const {
    Seam seam;
    for (const std::size_t j : judged_)
      seam.take(
          length(place(j, 0) - place(j, last_) - (is_a_step_short ? (step(j, last_) + step(j, 1)) * 0.5 : Vec3{})), j);
    return seam;
  }

  template <class Step>
  Seam speed_changes(double allowance, Step step_into) const {
    Seam seam;
    for (const std::size_t j : judged_) {
      double usual = 0;
      for (std::size_t frame = 1; frame < last_; ++frame)
        usual = std::max(usual, length(step_into(j, frame + 1) - step_into(j, frame)));
      const double change = length(step_into(j, 1) - step_into(j, last_));
      seam.take((change - allowance * usual * (ends_before_ ? 2 : 1)) * clip_.fps(), j);
    }
    return seam;
  }

  const Clip& clip_;
  std::size_t last_;
  std::size_t root_;
  std::vector<bool> travels_;
  std::vector<std::size_t> judged_;
  bool ends_before_ = false;
};

constexpr const char* no_loop = "it is not declared to loop";

/// The configuration wins over what an engine's own settings say.
bool is_loop(const Context& context) {
  const auto* keyed = context.beside<skin::KeyedClip>();
  return context.setting(loops) != nullptr ? context.flag(loops) : keyed != nullptr && keyed->animation->loops;
}

/// Only a loop that the user declared is a contract. Shipped run cycles often change speed at the seam, unseen.
void soften_undeclared(Context& context) {
  if (context.setting(loops) != nullptr) return;
  for (Finding& finding : context.findings())
    finding.severity = finding.unit.ends_with("/s") ? Severity::note : Severity::warning;
}

void check_seam(const Clip& clip, Context& context) {
  // A first key on frame 1, as Blender writes it, holds the pose for no longer than any other key does.
  constexpr double longest_hold_in_frames = 1.5;
  if (const auto& keys = clip.motion().keys; keys && keys->first * clip.fps() > longest_hold_in_frames)
    context.report({.message = fmt::format("its first key is at {} s, so it stands still that long in every cycle",
                                           text::figure(keys->first)),
                    .subject = "late start",
                    .frames = FrameRange{0, 0},
                    .measured = keys->first,
                    .unit = "s"});
  if (clip.frame_count() < 3) return;
  const std::size_t last = clip.frame_count() - 1;
  const Cycle cycle(clip);
  const std::array seams{std::tuple(cycle.gaps(), &max_gap, "jumps"),
                         std::tuple(cycle.turns(), &max_seam_turn, "turns"),
                         std::tuple(cycle.kicks(), &max_kick, "changes its velocity by"),
                         std::tuple(cycle.twitches(), &max_twitch, "changes its turning speed by")};
  Parts parts;
  for (const auto& [seam, option, what] : seams)
    for (const auto& [joint, size] : seam.by_joint)
      if (size > context.number(*option)) parts[fmt::format("{} {}", clip.joints()[joint].name, option->key)] = {size};
  for (const auto& [seam, option, what] : seams) {
    if (seam.size <= context.number(*option)) continue;
    const std::string& name = clip.joints()[seam.joint].name;
    return context.report({.message = fmt::format("at the seam, {} {} {} {} (limit {})", name, what,
                                                  text::figure(seam.size), option->unit, context.number(*option)),
                           .subject = name,
                           .frames = FrameRange{last, last},
                           .measured = seam.size,
                           .limit = context.number(*option),
                           .unit = std::string(option->unit),
                           .parts = parts});
  }
  if (cycle.has_doubled_end())
    context.report({.message = "the last frame repeats the one before it, so the loop halts for a frame at the seam",
                    .subject = "doubled frame",
                    .frames = FrameRange{last - 1, last}});
}

void check_loop(const Clip& clip, Context& context) {
  if (!is_loop(context)) return context.skip(no_loop);
  check_seam(clip, context);
  soften_undeclared(context);
}

void check_face_loop(const skin::MorphedClip& clip, Context& context) {
  if (!is_loop(context)) return context.skip(no_loop);
  check_weight_seam(clip, context);
  soften_undeclared(context);
}

}  // namespace

const Rule clip_loop{.id = "clip.loop",
                     .summary = "A loop's pose or velocity does not carry on across its seam.",
                     .why = "The character hitches once in every cycle.",
                     .fix = "Copy the first key to the end, once, with its tangents.",
                     .details =
                         "The seam is where the last frame leads back to the first. Travel along the ground is taken "
                         "out before the two are compared. A clip that stores every frame, such as BVH, may end on its "
                         "first pose or one frame short of it, but its last two frames must not be the same. Morph "
                         "weights are judged too. Joints that move no vertex are not. The first key must be on frame 0 "
                         "or 1. A clip that Unity or Godot loops needs no declaration, and its findings are warnings, "
                         "or notes if only a speed changes. "
                         "With Unity's Loop Pose it is not judged.",
                     .example = "[[override]]\nclips = [\"*_Loop\"]\nrules.clip.loop.loops = true\n",
                     .options = {&loops, &max_gap, &max_seam_turn, &max_kick, &max_twitch, &max_weight_gap},
                     .checks = {on<check_loop>(), on<check_face_loop>()}};

}  // namespace animaudit::checks
