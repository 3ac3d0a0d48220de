// Rules on whether the retargeter takes a skeleton.

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::checks {
namespace {

using Strings = std::vector<std::string>;

void check_family(const motion::Clip& clip, Context& context) {
  if (clip.motion().keys) return context.skip("the retargeter does not read keyed clips");
  const motion::FamilyFit fit = motion::fit_family(clip.joints());
  const std::string& name = fit.nearest->name;
  if (fit.family == nullptr) {
    const bool is_near = 2 * fit.missing.size() < fit.nearest->joints.size();
    context.report({.message = "the retargeter refuses the skeleton, which is of no family that it knows" +
                               (is_near ? fmt::format("; for {} it lacks {}", name, text::listing(fit.missing)) : ""),
                    .subject = "family"});
  } else if (!fit.missing.empty()) {
    context.report(
        {.message = fmt::format("the retargeter refuses the skeleton: {} forces it into the family {}, and it lacks {}",
                                fit.family->marker, name, text::listing(fit.missing)),
         .subject = "family"});
  } else if (!fit.orphaned.empty()) {
    Strings lost;
    for (const motion::Joint& joint : clip.joints())
      if (std::find(fit.orphaned.begin(), fit.orphaned.end(), joint.name) != fit.orphaned.end() &&
          std::find(lost.begin(), lost.end(), clip.joints()[joint.parent_index()].name) == lost.end())
        lost.push_back(clip.joints()[joint.parent_index()].name);
    context.report(
        {.message = fmt::format("the retargeter forces the skeleton into the family {}, which drops {} and orphans {}",
                                name, text::listing(lost), text::listing(fit.orphaned, 8)),
         .subject = "family",
         .parts = parts_named(fit.orphaned)});
  }
}

Strings without(Strings names, const Strings& others) {
  std::erase_if(names,
                [&](const std::string& name) { return std::find(others.begin(), others.end(), name) != others.end(); });
  return names;
}

void check_kept_joints(const motion::Family& family, const motion::Clip& output, Context& context) {
  Strings names;
  for (const motion::Joint& joint : output.joints()) {
    if (!joint.name.ends_with("_virtual")) names.emplace_back(plain_name(joint));
    if (joint.is_root() && &joint != &output.joints().front())
      context.report({.message = joint.name + " has lost its parent", .subject = joint.name, .line = joint.place.line});
  }
  const Strings missing = without(family.joints, names);
  const Strings extra = without(names, family.joints);
  const Strings effectors = without(family.end_effectors, names);
  const motion::FamilyFit own = motion::fit_family(output.joints());
  if (own.family != nullptr && own.family->joints == names && !extra.empty())
    return context.report(
        {.message = fmt::format("the output is of the family {}, and the input of {}", own.family->name, family.name),
         .subject = "family",
         .severity = Severity::note});
  if (!effectors.empty())
    context.report({.message = fmt::format("the output lacks the end effector {}", text::listing(effectors)),
                    .subject = "end effectors",
                    .parts = parts_named(effectors)});
  if (missing.size() > effectors.size())
    context.report({.message = fmt::format("the output lacks {}, which the family {} keeps",
                                           text::listing(without(missing, effectors)), family.name),
                    .subject = "missing",
                    .parts = parts_named(missing)});
  if (!extra.empty())
    context.report(
        {.message = fmt::format("the output has {}, which the family {} drops", text::listing(extra), family.name),
         .subject = "extra",
         .parts = parts_named(extra)});
  const Strings due = without(family.joints, missing);
  const Strings kept = without(names, extra);
  // The first family is given another root, which changes its order.
  if (const auto [is, wanted] = std::mismatch(kept.begin(), kept.end(), due.begin(), due.end());
      family.index != 0 && is != kept.end() && wanted != due.end())
    context.report({.message = fmt::format("the output has {} where the family {} has {}", *is, family.name, *wanted),
                    .subject = "order"});
}

void check_retarget(const motion::Clip& input, const motion::Clip& output, Context& context) {
  constexpr double output_fps = 30;
  const motion::FamilyFit fit = motion::fit_family(input.joints());
  if (fit.family != nullptr && fit.missing.empty()) {
    check_kept_joints(*fit.family, output, context);
  } else {
    context.cannot_evaluate(fmt::format("the retargeter refuses the input, which lacks {}", text::listing(fit.missing)),
                            "family");
  }
  if (!motion::is_same_frame_time(output.motion().frame_time(), 1 / output_fps))
    context.report({.message = fmt::format("the output runs at {} fps, and the retargeter writes 30",
                                           text::figure(output.fps(), 4)),
                    .subject = "fps",
                    .measured = output.fps(),
                    .limit = output_fps,
                    .unit = "fps"});
  const double before = static_cast<double>(input.frame_count()) / input.fps();
  const double after = static_cast<double>(output.frame_count()) / output.fps();
  // It cuts a clip to a multiple of four frames.
  if (std::abs(after - before) <= 4 / output_fps + 0.01 * before) return;
  const bool is_relabelled = !motion::is_same_frame_time(input.motion().frame_time(), output.motion().frame_time()) &&
                             output.frame_count() + 4 > input.frame_count() &&
                             output.frame_count() <= input.frame_count();
  context.report(
      {.message = fmt::format("the clip lasted {} s and now lasts {} s{}", text::figure(before), text::figure(after),
                              is_relabelled ? fmt::format(": its {} fps were relabelled as {} without resampling",
                                                          text::figure(input.fps()), text::figure(output.fps()))
                                            : ""),
       .subject = "duration",
       .frames = output.motion().all_frames(),
       .measured = after,
       .limit = before,
       .unit = "s"});
}

}  // namespace

const Rule skeleton_family{
    .id = "skeleton.family",
    .severity = Severity::note,
    .style_severity = Severity::error,
    .is_for_style_transfer = true,
    .summary = "The retargeter of deep-motion-editing would refuse a skeleton, or orphan some of its joints.",
    .why =
        "The retargeter is the program in the deep-motion-editing project that moves motion from one skeleton to "
        "another. It knows eleven skeletons, called families, by the names of their joints. It silently drops joints "
        "from a similar skeleton to make it fit, which can leave other joints without a parent.",
    .fix = "Rename or add joints until the skeleton fits a family. `animaudit inspect` names the family.",
    .details = "It runs in the profile `style-transfer`, or where `--select` or the configuration names it.",
    .checks = {on<check_family>()}};

const Rule skeleton_retarget{
    .id = "skeleton.retarget",
    .summary =
        "The output of deep-motion-editing's retargeter has the wrong joints, is not 30 fps, or differs from its input "
        "in duration.",
    .why =
        "The retargeter, which moves motion from one skeleton to another, labels its output 30 fps whatever rate it "
        "read. A clip at 120 fps then plays four times too slowly.",
    .fix = "Resample the input with `animaudit convert --every`, and check its skeleton with `skeleton.family`.",
    .details =
        "It runs on a pair with the contract `retarget`. The output must have the joints of the input's family, which "
        "is the known skeleton that the retargeter takes the input for. Joints named `*_virtual` are ignored.",
    .checks = {on_pair<check_retarget>("retarget")}};

}  // namespace animaudit::checks
