// Rules on what a foot clean-up did to a clip.

#include <fmt/core.h>

#include <algorithm>

#include "checks/project.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/formats/tensor/gathering.hpp"
#include "oracles/formats/tensor/interpretation.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using Feet = std::array<std::size_t, 4>;

constexpr std::string_view cleanup_contract = "foot-cleanup";

void check_same_structure(const Clip& raw, const Clip& fixed, Context& context) {
  for (const auto& changes : {motion::topology_changes(raw, fixed), motion::offset_changes(raw, fixed, 0.001),
                              motion::timing_changes(raw, fixed)})
    for (const motion::StructureChange& change : changes)
      context.report({.message = change.description, .subject = change.subject, .line = change.line});
}

template <void (*Check)(const Clip&, const Clip&, Context&)>
void when_alike(const Clip& raw, const Clip& fixed, Context& context) {
  const bool is_alike =
      raw.frame_count() == fixed.frame_count() && raw.frame_count() > 1 && motion::topology_changes(raw, fixed).empty();
  is_alike ? Check(raw, fixed, context) : context.skip("the joints or the frame counts differ");
}

std::size_t up_axis_of(const Clip& clip) { return clip.footing().footing ? clip.footing().footing->up_axis : 1; }

constexpr Option contacts_file{.key = "contacts",
                               .type = OptionType::path,
                               .doc =
                                   "An `.npy` or `.npz` with the contact flags that the clean-up used, of shape (T, 4) "
                                   "or (4, T) for T frames. `--contacts` sets it."};
constexpr Option contacts_beside{.key = "contacts_beside",
                                 .type = OptionType::text,
                                 .doc = "The name of a contacts file to look for in the folder of each pair of clips."};
constexpr Option contact_order{
    .key = "contact_order",
    .type = OptionType::texts,
    .doc =
        "The joint of each of the four channels, or `retarget` for the order that deep-motion-editing's retargeting "
        "program uses. By default it is the left ankle and toe, then the right ones. `--contact-order` sets it."};
constexpr Option slide_growth{.key = "max_growth", .unit = "%", .fallback = 1, .doc = "How much the slide may grow."};

std::optional<Feet> feet_of(const Clip& clip, Context& context) {
  const std::vector<std::string> order = context.texts(contact_order);
  Feet feet{};
  if (order.size() == feet.size()) {
    for (std::size_t i = 0; i < feet.size(); ++i) {
      const auto joint = std::find_if(clip.joints().begin(), clip.joints().end(), [&](const motion::Joint& each) {
        return each.name == order[i] || plain_name(each) == order[i];
      });
      feet[i] = static_cast<std::size_t>(joint - clip.joints().begin());
      if (joint != clip.joints().end()) continue;
      context.cannot_evaluate("there is no joint " + text::quoted(order[i]));
      return std::nullopt;
    }
    return feet;
  }
  const bool is_retargets = order == std::vector<std::string>{"retarget"};
  const auto found = motion::contact_joints(clip.joints(), clip.anatomy().feet);
  if (!found || (!order.empty() && !is_retargets)) {
    context.cannot_evaluate(found ? "contact_order must be four joints, or `retarget`"
                                  : "no joints are named like a left and a right foot; set contact_order");
    return std::nullopt;
  }
  for (std::size_t i = 0; i < feet.size(); ++i)
    feet[is_retargets ? motion::retarget_contact_order[i] : i] = (*found)[i];
  return feet;
}

/// The speed test of the style project, scaled from its leg and its rate.
tensor::Contacts estimated_contacts(const Clip& clip, const Feet& feet) {
  constexpr double cmu_leg = 14.649;
  const motion::Joint& ankle = clip.joints()[std::min(feet[0], feet[1])];
  const double leg = length(ankle.rest.translation) +
                     (ankle.is_root() ? 0 : length(clip.joints()[ankle.parent_index()].rest.translation));
  const double most = std::sqrt(0.05) * leg / cmu_leg * 30 / clip.fps();
  tensor::Contacts contacts(clip.frame_count());
  for (std::size_t frame = 1; frame < contacts.size(); ++frame)
    for (std::size_t i = 0; i < feet.size(); ++i)
      contacts[frame][i] = length(clip.position(feet[i], frame) - clip.position(feet[i], frame - 1)) < most ? 1 : 0;
  contacts[0] = contacts[1];
  return contacts;
}

/// Throws std::runtime_error with the rest of a sentence about the file.
tensor::Contacts stored_contacts(const Context& context, const std::string& path, std::size_t frames) {
  const npy::Arrays arrays = npy::read_arrays(context.source(), path, {});
  const npy::Array* array = arrays.size() == 1 ? &arrays.front() : npy::find_array(arrays, "contacts");
  auto contacts = array != nullptr ? tensor::contacts_in(*array) : std::nullopt;
  if (!contacts) contacts = tensor::gather(arrays, {}, {}).contacts;
  if (!contacts) throw std::runtime_error("holds no contacts of shape (T, 4) or (4, T)");
  if (contacts->size() != frames)
    throw std::runtime_error(fmt::format("has {} frames, and the clips have {}", contacts->size(), frames));
  return *contacts;
}

/// Flags in the wrong order would measure the swinging foot.
bool pairs_as_declared(const tensor::Contacts& contacts, const Feet& feet, const Clip& clip) {
  double same_foot = 0;
  double other_foot = 0;
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const bool is_one_foot = feet[a] == feet[b] || clip.joints()[feet[a]].parent_index() == feet[b] ||
                               clip.joints()[feet[b]].parent_index() == feet[a];
      const auto agreeing = static_cast<double>(
          std::count_if(contacts.begin(), contacts.end(), [&](const auto& row) { return row[a] == row[b]; }));
      is_one_foot ? same_foot += agreeing / 2 : other_foot = std::max(other_foot, agreeing);
    }
  }
  return contacts.size() < 16 || same_foot == 0 || other_foot - same_foot < 0.35 * static_cast<double>(contacts.size());
}

void check_slide(const Clip& raw, const Clip& fixed, Context& context) {
  const auto feet = feet_of(fixed, context);
  if (!feet) return;
  const Setting* named = context.setting(contacts_file);
  const Setting* beside = context.setting(contacts_beside);
  const std::string file = named != nullptr    ? named->text
                           : beside != nullptr ? path::join(path::parent(context.path()), beside->text)
                                               : "";
  tensor::Contacts contacts;
  try {
    contacts = file.empty() ? estimated_contacts(fixed, *feet) : stored_contacts(context, file, fixed.frame_count());
  } catch (const std::runtime_error& error) {
    return context.cannot_evaluate(fmt::format("{}: {}", file, error.what()));
  }
  if (!file.empty() && !pairs_as_declared(contacts, *feet, fixed))
    return context.cannot_evaluate(fmt::format(
        "the channels of {} do not pair up by foot; for the retargeter's order, give `--contact-order retarget`",
        file));

  std::array<double, 2> slide{};
  std::size_t steps = 0;
  for (std::size_t frame = 1; frame < contacts.size(); ++frame) {
    for (std::size_t i = 0; i < 4; ++i) {
      if (!(contacts[frame][i] > 0.5 && contacts[frame - 1][i] > 0.5)) continue;
      ++steps;
      for (const Clip* clip : {&raw, &fixed}) {
        motion::Vec3 step = clip->position((*feet)[i], frame) - clip->position((*feet)[i], frame - 1);
        step[up_axis_of(fixed)] = 0;
        slide[clip == &fixed ? 1 : 0] += length(step);
      }
    }
  }
  const std::string origin = file.empty() ? "contacts estimated from the fixed clip's foot speed, which flatters it"
                                          : "the contacts in " + file;
  if (steps == 0)
    return context.report({.message = fmt::format("the slide cannot be measured: no foot is ever down, by {}", origin),
                           .subject = "feet",
                           .frames = fixed.motion().all_frames(),
                           .severity = Severity::warning});
  const double before = slide[0] / static_cast<double>(steps);
  const double after = slide[1] / static_cast<double>(steps);
  const bool has_grown = after > before * (1 + context.number(slide_growth) / 100) + 1e-5 * fixed.size();
  context.report({.message = fmt::format("the mean slide {} from {:.4f} to {:.4f} units a frame over {} steps, by {}",
                                         has_grown ? "grew" : "went", before, after, steps, origin),
                  .subject = "feet",
                  .frames = fixed.motion().all_frames(),
                  .measured = after,
                  .limit = before,
                  .unit = "units/frame",
                  .severity = has_grown ? std::nullopt : std::optional(Severity::note)});
}

constexpr Option max_root_drift{.key = "max_root_drift",
                                .unit = "S",
                                .fallback = 0.05,
                                .doc =
                                    "How far the clean-up may move the root, not counting a constant shift of the "
                                    "whole clip in height. S is the skeleton's size: its longest path, hand to foot."};
constexpr Option max_joint_drift{.key = "max_joint_drift",
                                 .unit = "S",
                                 .fallback = 0.2,
                                 .doc = "How far it may move any other joint, not counting that shift."};

void check_drift(const Clip& raw, const Clip& fixed, Context& context) {
  const std::size_t up = up_axis_of(fixed);
  motion::Vec3 shift;
  for (std::size_t frame = 0; frame < raw.frame_count(); ++frame)
    shift[up] += (fixed.position(0, frame) - raw.position(0, frame))[up] / static_cast<double>(raw.frame_count());
  const auto drift = [&](std::size_t joint, std::size_t frame) {
    return length(fixed.position(joint, frame) - raw.position(joint, frame) - shift) / raw.size();
  };
  std::array<motion::PoseError, 2> worst{};
  for (std::size_t j = 0; j < raw.joints().size(); ++j) {
    for (std::size_t frame = 0; frame < raw.frame_count(); ++frame) {
      const double moved = drift(j, frame);
      if (motion::PoseError& kept = worst[j == 0 ? 0 : 1]; moved > kept.size) kept = {j, frame, moved};
    }
  }
  const std::array limits{context.number(max_root_drift), context.number(max_joint_drift)};
  const std::size_t which = worst[0].size > limits[0] ? 0 : 1;
  const motion::PoseError& error = worst[which];
  context.report({.message = fmt::format("apart from a shift of {:.4f} units in height, the root moved up to {:.3f} S "
                                         "(limit {}) and {} {:.3f} S (limit {})",
                                         shift[up], worst[0].size, limits[0], fixed.joints()[worst[1].joint].name,
                                         worst[1].size, limits[1]),
                  .subject = fixed.joints()[error.joint].name,
                  .line = fixed.motion().line_of(error.frame),
                  .frames = FrameRange{error.frame, error.frame},
                  .measured = error.size,
                  .limit = limits[which],
                  .unit = "S",
                  .severity = error.size > limits[which] ? std::nullopt : std::optional(Severity::note)},
                 fixed.joints()[error.joint].name + ": drift", raw.frame_count(),
                 [&](std::size_t frame) { return drift(error.joint, frame); });
}

constexpr Option added_jitter{.key = "max_added",
                              .unit = "°/frame²",
                              .fallback = 2,
                              .doc =
                                  "How much a joint's jitter may grow. Jitter is the mean angular acceleration that "
                                  "reverses from one frame to the next."};

void check_added_jitter(const Clip& raw, const Clip& fixed, Context& context) {
  std::size_t worst = 0;
  const auto added = [&](std::size_t j) { return fixed.summary(j).mean_reversal - raw.summary(j).mean_reversal; };
  for (std::size_t j = 0; j < raw.joints().size(); ++j)
    if (!raw.anatomy().is_detail[j] && added(j) > added(worst)) worst = j;
  if (added(worst) > context.number(added_jitter))
    context.report(
        {.message = fmt::format("the jitter of {} went from {:.2f} to {:.2f} °/frame²", fixed.joints()[worst].name,
                                raw.summary(worst).mean_reversal, fixed.summary(worst).mean_reversal),
         .subject = fixed.joints()[worst].name,
         .frames = fixed.motion().all_frames(),
         .measured = added(worst),
         .limit = context.number(added_jitter),
         .unit = "°/frame²"});
}

void check_not_identical(const Clip& raw, const Clip& fixed, Context& context) {
  const auto comparison = motion::compare_poses(raw, fixed, {0.05, 1e-5});
  if (comparison && comparison->changed.empty())
    context.report({.message = "the two clips are identical, so the clean-up did not run",
                    .subject = "identical",
                    .frames = fixed.motion().all_frames()});
}

void check_raw_is_there(const CleanedClips& cleaned, Context& context) {
  for (const std::string& path : cleaned.without_raw)
    context.report({.message = "there is no raw.bvh beside it, so the clean-up cannot be checked",
                    .subject = "raw",
                    .path = path});
}

}  // namespace

const Rule cleanup_structure{.id = "cleanup.structure",
                             .summary = "A foot clean-up changed the skeleton, the frame count or the frame time.",
                             .why =
                                 "A clean-up should change only rotations and the root's height. Any other change "
                                 "means that the two files are not the same clip.",
                             .fix = "Run the clean-up again on this `raw.bvh`.",
                             .checks = {on_pair<check_same_structure>(cleanup_contract)}};

const Rule cleanup_foot_slide{
    .id = "cleanup.foot-slide",
    .summary = "The feet slide more after a clean-up than before it.",
    .why = "The clean-up used the wrong contacts, or the raw and fixed files were swapped.",
    .fix =
        "Give the clean-up the foot contacts of the content clip (the one that the motion came from), in the channel "
        "order that the clean-up expects.",
    .details =
        "Slide is the distance that a foot joint moves along the ground between two frames in both of which its "
        "contact flag is set. If the slide has not grown, a note gives the figures before and after.",
    .options = {&contacts_file, &contacts_beside, &contact_order, &slide_growth},
    .checks = {on_pair<when_alike<check_slide>>(cleanup_contract)}};

const Rule cleanup_drift{
    .id = "cleanup.drift",
    .summary = "A foot clean-up moved the root or a joint too far.",
    .why = "The feet may stand still now, but the motion is no longer the one that was made.",
    .fix = "Check the contacts. A foot that is wrongly marked as planted for long drags its leg behind the body.",
    .details = "If nothing exceeds the limits, a note gives the figures.",
    .options = {&max_root_drift, &max_joint_drift},
    .checks = {on_pair<when_alike<check_drift>>(cleanup_contract)}};

const Rule cleanup_jitter{
    .id = "cleanup.jitter",
    .severity = Severity::warning,
    .summary = "A foot clean-up made a joint shake.",
    .why = "Contacts that flicker, and an IK that solves each frame alone, trade sliding for jitter.",
    .fix = "Smooth the contacts, or ease in and out of them.",
    .options = {&added_jitter},
    .checks = {on_pair<when_alike<check_added_jitter>>(cleanup_contract)}};

const Rule cleanup_pair{.id = "cleanup.pair",
                        .summary = "A `fixed.bvh` has no `raw.bvh` beside it, or is identical to it.",
                        .why = "The clean-up did not run, or wrote over its own input.",
                        .fix = "Run the clean-up again, and keep both files.",
                        .checks = {on_pair<check_not_identical>(cleanup_contract), on_project<check_raw_is_there>()}};

}  // namespace animaudit::checks
