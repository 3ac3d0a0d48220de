// Rules on values that no motion may have.

#include <fmt/core.h>

#include "checks/morph/weight_checks.hpp"
#include "checks/motion/events.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/tensor/gathering.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/body_kernels.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/kernels.hpp"
#include "oracles/model/motion/travel.hpp"

namespace animaudit::checks {
namespace {

void check_finite(const motion::Motion& motion, Context& context) {
  // A clip is made only of a motion that has been found finite.
  if (const auto* clip = context.beside<motion::Clip>(); clip != nullptr && &clip->motion() == &motion) return;
  std::vector<Event> events;
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    const motion::Joint& joint = motion.joints()[j];
    if (!motion::has_finite_offsets(joint))
      context.report({.message = fmt::format("an offset of {} is NaN or infinite", joint.name),
                      .subject = joint.name,
                      .line = joint.place.line,
                      .frames = motion.all_frames()});
    for (const FrameRange& run : motion::non_finite_frames(motion, j)) events.push_back({j, run, run.first});
  }
  for (const Event& event : merge(std::move(events))) {
    const std::string& name = motion.joints()[event.joint].name;
    context.report({.message = fmt::format(
                        "{} holds NaN or infinity{}", name,
                        event.other_joints > 0 ? ", with " + text::count_of(event.other_joints, "other joint") : ""),
                    .subject = name,
                    .line = motion.line_of(event.frames.first),
                    .frames = event.frames,
                    .parts = parts_of(motion, event)});
  }
}

constexpr Option max_stretch{.key = "max_stretch",
                             .unit = "S",
                             .fallback = 0.02,
                             .doc =
                                 "How far a bone's length may be from its rest length. S is the skeleton's size: its "
                                 "longest path, hand to foot."};

/// The hips and all above them. In a keyed rig, also what hangs beside the hips, such as a foot that IK places.
std::vector<bool> joints_that_place(const motion::Clip& clip) {
  const std::vector<motion::Joint>& joints = clip.joints();
  std::vector<bool> is_placed = clip.anatomy().carries_travel;
  std::vector<bool> is_above_hips(joints.size());
  for (std::size_t j = traveller(clip); j < joints.size(); j = joints[j].parent_index()) {
    is_placed[j] = true;
    if (!joints[j].is_root()) is_above_hips[joints[j].parent_index()] = true;
  }
  for (std::size_t j = 0; j < joints.size() && clip.motion().keys; ++j)
    if (!joints[j].is_root() && is_above_hips[joints[j].parent_index()]) is_placed[j] = true;
  return is_placed;
}

/// At each frame, in S, for a joint that translates.
motion::Series bone_stretches(const motion::Clip& clip, std::size_t joint) {
  motion::Series stretches(clip.frame_count());
  motion::kernels::stretches(clip.motion().tracks().in<3>(clip.motion().translation_row(joint)),
                             length(clip.joints()[joint].rest.translation), clip.size(), stretches);
  return stretches;
}

void check_bone_length(const motion::Clip& clip, Context& context) {
  const double limit = context.number(max_stretch);
  const std::vector<bool> is_placed = joints_that_place(clip);
  std::vector<Event> events;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (!clip.joints()[j].translates || is_placed[j] || clip.joints()[j].is_helper) continue;
    const motion::Series stretches = bone_stretches(clip, j);
    if (motion::kernels::largest(stretches.begin(), stretches.size()) <= limit) continue;
    const auto stretch = [&](std::size_t frame) { return stretches[frame]; };
    for (const auto& run : runs_where(0, clip.frame_count(), [&](std::size_t frame) { return stretch(frame) > limit; }))
      events.push_back(peak_of(j, run, limit, "S", stretch));
  }
  // An animator moves and stretches bones on purpose, so one note a clip will do.
  if (clip.motion().keys)
    for (Event& event : events) event.frames = clip.motion().all_frames();
  for (const Event& event : merge(std::move(events))) {
    Finding finding = finding_of(clip, event, "is {} off its bone's rest length");
    if (clip.motion().keys) finding.severity = Severity::note;
    const bool collapsed = length(clip.motion().translation(event.joint, event.worst_frame)) <
                           0.1 * length(clip.joints()[event.joint].rest.translation);
    if (collapsed && !clip.motion().keys && event.frames.count() == clip.frame_count())
      finding.message += "; its positions are near zero, as if written for a reader that adds them to the offset";
    const motion::Series stretches = context.wants_evidence() ? bone_stretches(clip, event.joint) : motion::Series(0);
    context.report(finding, finding.subject + ": change of bone length", stretches.size(),
                   [&](std::size_t frame) { return stretches[frame]; });
  }
}

void check_finite_arrays(const tensor::Content& content, Context& context) {
  // Those forms have rules of their own for it, and poses that hold NaN are told by joint and frame.
  if (content.form == "normalization" || content.form == "contacts" || content.form == tensor::other_data) return;
  const bool poses_tell = !content.motion_arrays.empty() && content.clip == nullptr;
  for (const npy::Array& array : *content.arrays) {
    const bool is_motion = content.motion_arrays.contains(array.name);
    if (array.kind != 'f' || !array.is_numeric() || (is_motion && poses_tell)) continue;
    std::size_t count = 0;
    for (std::size_t i = 0; i < array.size(); ++i) count += std::isfinite(array.stored(i)) ? 0U : 1U;
    if (count == 0) continue;
    // Elsewhere NaN may stand for a value that is missing, and for a marker it does.
    context.report({.message = fmt::format("{} holds NaN or infinity in {} of its {} values",
                                           content.arrays->size() > 1 ? array.name : "the array", count, array.size()),
                    .subject = array.name,
                    .measured = static_cast<double>(count),
                    .severity = is_motion ? std::nullopt
                                          : std::optional(motion::Words(array.name).has({"marker", "markers"})
                                                              ? Severity::note
                                                              : Severity::warning)});
  }
}

}  // namespace

const Rule motion_finite{.id = "motion.finite",
                         .explains_damage = true,
                         .summary = "A value is NaN or infinite.",
                         .why = "One such value makes every joint below it vanish, and turns a training loss into NaN.",
                         .fix =
                             "Generate the reported frames again. The usual cause is a quaternion of zero length, or "
                             "the acos of a value over 1.",
                         .details =
                             "A position or a scale of 1e15 or more counts as infinite. In an array that is not read "
                             "as motion, the finding is only a warning.",
                         .checks = {on<check_finite>(), on<check_finite_weights>(), on<check_finite_arrays>()}};

const Rule motion_bone_length{
    .id = "motion.bone-length",
    .severity = Severity::warning,
    .summary = "A bone is longer or shorter than at rest.",
    .why = "The limb stretches or collapses, and a retargeting tool that keeps only rotations plays a different pose.",
    .fix = "Export rotations only, or make the positions agree with the offsets.",
    .details =
        "The hips and their ancestors move the character as a whole, so they are not judged as bones. In a keyed clip, "
        "such as glTF or FBX, the finding is a note.",
    .options = {&max_stretch},
    .checks = {on<check_bone_length>()}};

}  // namespace animaudit::checks
