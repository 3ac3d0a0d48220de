// Rules that compare an asset with its golden, or with the old side of a diff.

#include <fmt/core.h>

#include <algorithm>

#include "checks/corrective/correction.hpp"
#include "checks/gesture/bundle_findings.hpp"
#include "checks/golden/comparisons.hpp"
#include "checks/motion/differences.hpp"
#include "checks/motion/events.hpp"
#include "checks/project.hpp"
#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "checks/tensor/tensor_rules.hpp"
#include "oracles/asset/format.hpp"
#include "oracles/model/motion/compare.hpp"

namespace animaudit::checks {
namespace {

void check_readable(const GoldenState& golden, Context& context) {
  if (!golden.damage.empty()) context.report({.message = golden.damage, .subject = "golden"});
  for (const Diagnostic& loss : golden.losses)
    context.report(
        {.message = loss.message, .subject = loss.subject, .weight = std::numeric_limits<double>::infinity()});
  if (!golden.not_held.empty())
    context.report(
        {.message =
             "its golden is from an earlier release and was compared as far as it goes; blessing again also covers " +
             golden.not_held,
         .subject = "golden",
         .severity = Severity::note});
}

void check_kind(const AssetKind& before, const AssetKind& after, Context& context) {
  if (before.name == after.name) return;
  context.report({.message = fmt::format("the kind of asset went from {} to {}", before.name, after.name),
                  .subject = "kind",
                  .weight = std::numeric_limits<double>::infinity()});
}

constexpr Option max_growth{
    .key = "max_growth", .unit = "%", .fallback = 10, .doc = "How much a quality figure may grow."};

bool has_other_rate(const Context& context) {
  const auto* before = context.beside_old<motion::Clip>();
  const auto* after = context.beside<motion::Clip>();
  return before != nullptr && after != nullptr &&
         !motion::is_same_frame_time(before->motion().frame_time(), after->motion().frame_time());
}

void check_metrics(const Metrics& before, const Metrics& after, Context& context) {
  // Each figure is measured on frames, and changes with their rate when the motion does not.
  if (has_other_rate(context)) return context.skip("the frame rates differ");
  for (const Metric& now : after) {
    const auto then =
        std::find_if(before.begin(), before.end(), [&](const Metric& old) { return old.name == now.name; });
    if (!now.noise || then == before.end()) continue;
    const double limit = then->value * (1 + context.number(max_growth) / 100) + *now.noise;
    if (now.value <= limit) continue;
    context.report(
        {.message = fmt::format("{} got worse, from {} to {} (limit {})", now.name, quantity(then->value, now.unit),
                                quantity(now.value, now.unit), quantity(limit, now.unit)),
         .subject = now.name,
         .frames = now.frames,
         .measured = now.value,
         .limit = limit,
         .unit = now.unit});
  }
}

/// A golden holds the poses, so capsules from the configuration can be laid on both sides.
void check_stored_penetration(const motion::Clip& before, const motion::Clip& after, Context& context) {
  const auto figures = [&](const motion::Clip& clip) {
    const std::vector<motion::Capsule> capsules = configured_capsules(clip, context);
    return capsules.empty() ? Metrics{} : motion::penetration_of(clip, capsules).metrics(clip);
  };
  try {
    check_metrics(figures(before), figures(after), context);
  } catch (const std::invalid_argument& fault) {
    context.qualify(fmt::format("the configured capsules do not fit it: {}", fault.what()));
  }
}

void check_missing(const Inventory& inventory, Context& context) {
  for (const std::string& path : inventory.removed)
    context.report(
        {.message = inventory.against_goldens ? "the asset has a golden and is gone" : "the asset was removed",
         .path = path});
}

void check_new(const Inventory& inventory, Context& context) {
  if (!inventory.unblessed_project.empty())
    context.report(
        {.message = "goldens are on and the project has none, so nothing was compared; run `animaudit bless`",
         .path = inventory.unblessed_project});
  for (const std::string& path : inventory.added)
    context.report(inventory.against_goldens
                       ? Finding{.message = "the asset has no golden yet", .path = path}
                       : Finding{.message = "the asset was added", .severity = Severity::warning, .path = path});
}

constexpr std::string_view undo_or_bless =
    "Undo the change or, if it is meant and goldens are on, accept it with `animaudit bless PATH`.";

}  // namespace

const Rule golden_structure{
    .id = "golden.structure",
    .summary = "An asset's structure differs from its golden, or from the old side of a diff.",
    .why = "Code and rigs depend on the names, the order, the length and the rate that an asset had.",
    .fix = undo_or_bless,
    .details =
        "A golden is the accepted state of an asset, as `animaudit bless` stored it. What is compared by meaning "
        "depends on the "
        "asset. For motion: joint names, order, parents and offsets, the length, the rate and the unit. For a "
        "character: its clips and their order, nodes, morph targets, meshes, materials, textures, UVs, normals and "
        "vertex colours. For Rive: art that "
        "came, went or is drawn in another order, timing, states, transitions, listeners, binds, converters, default "
        "values and "
        "media. For Lottie: the size, rate and length, markers, layers, shapes, text and images. For arrays: their "
        "shapes, and any that hold text. Every other field is compared as it stands, unless it is known to be inert. "
        "An addition that changes nothing that was there is a note. A golden that "
        "cannot be read is reported here too, and so is a rule that judged the asset when it was blessed and now "
        "cannot.",
    .options = {&move_tolerance},
    .checks = with_comparisons({on<check_readable>(), on_pair<check_kind>("same")}, &Comparison::structure)};

const Rule golden_pose{
    .id = "golden.pose",
    .summary = "A pose differs from its golden, or from the old side of a diff.",
    .why = "A change to a pipeline alters motion that nobody looks at again.",
    .fix = undo_or_bless,
    .details =
        "Joints are posed first and then compared at equal times, so formatting, Euler order and the key rate play no "
        "part. The finding names the worst joint and frame, and spans all the frames that changed. For a character, "
        "sockets, scales, morph weights and shapes, other keyed properties and the position of the surface are "
        "compared too. For Rive, every value is compared after easing, with one finding for each animation and one for "
        "each artboard at rest. For a gesture bundle, each channel's magnitude, pattern, direction, length and curve "
        "are compared. For a trace, the gameplay is compared as well as the poses. For Lottie, each layer that changed "
        "has one finding, with its frames. For landmarks, every person's points and confidences are compared, and "
        "`move_tolerance` is in arm lengths.",
    .options = {&turn_tolerance, &move_tolerance, &pixel_tolerance, &ratio_tolerance, &slack, &value_tolerance},
    .checks = with_comparisons({}, &Comparison::values)};

const Rule golden_metric{
    .id = "golden.metric",
    .summary = "A quality figure got worse.",
    .why = "Noise and sliding can creep in under the pose tolerance, or along with a change that was meant.",
    .fix = undo_or_bless,
    .details =
        "For motion, the figures are `peak_turn`, `jitter` and `foot_slide`. Each may grow by `max_growth`, plus an "
        "allowance for rounding: 1 °/frame for `peak_turn`, 0.2 °/frame² for `jitter`, and 0.03 skeleton sizes a "
        "second for `foot_slide`. A trace also has `reversals`, counted on its worst joint. Any motion whose body is "
        "modelled by capsules also has `penetration` and `penetration_sum`.",
    .options = {&max_growth},
    .checks = {on_pair<check_metrics>("same"), on_pair<check_stored_penetration>("same")}};

const Rule golden_missing{
    .id = "golden.missing",
    .summary = "An asset that has a golden, or that the old side of a diff has, is gone.",
    .why = "An export that silently drops a clip leaves nothing behind for other rules to judge.",
    .fix = "Restore the asset or, if goldens are on, drop its golden with `animaudit bless PATH`.",
    .details = "Only goldens within the audited paths count.",
    .checks = {on_project<check_missing>()}};

const Rule golden_new{.id = "golden.new",
                      .severity = Severity::warning,
                      .release_severity = Severity::error,
                      .summary = "An asset has no golden, or only the new side of a diff has it.",
                      .why = "Nothing guards it against change yet.",
                      .fix = "Look at the asset and, if goldens are on, accept it with `animaudit bless PATH`.",
                      .details =
                          "A project that has no goldens at all gets one finding. In a diff, an asset that was added "
                          "is a warning in every profile.",
                      .checks = {on_project<check_new>()}};

}  // namespace animaudit::checks
