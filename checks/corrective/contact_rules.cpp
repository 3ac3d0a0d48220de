// Rules on whether a correction parts what overlaps.

#include <fmt/core.h>

#include "checks/corrective/correction.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

// A corrective layer removes penetration.
namespace animaudit::checks {
namespace {

/// Null, with a skip or an error, where penetration was not measured.
const Correction* with_contacts(const motion::Clip& off, const motion::Clip& on, bool is_main_rule, Context& context) {
  const Correction* pair = Correction::of(off, on, context);
  if (pair == nullptr || pair->penetration) return pair;
  const std::string reason = pair->shape_fault.empty() ? "there are no capsules and no mesh" : pair->shape_fault;
  const bool is_due = is_main_rule && (context.profile() == Profile::release || !pair->shape_fault.empty());
  is_due ? context.cannot_evaluate(reason) : context.skip(reason);
  return nullptr;
}

Finding at_deepest(const Correction& pair, std::string message, double measured, double limit) {
  const motion::Penetration& after = (*pair.penetration)[1];
  return {.message = std::move(message),
          .subject = after.parts,
          .line = pair.on.motion().line_of(after.frame),
          .frames = FrameRange{after.frame, after.frame},
          .measured = measured,
          .limit = limit};
}

constexpr Option max_deepening{.key = "max_deepening",
                               .unit = "S",
                               .fallback = 0.001,
                               .doc =
                                   "How much the deepest overlap may grow; for a mesh, as a share of its triangles. S "
                                   "is the skeleton's size: its longest path, hand to foot."};
constexpr Option max_sum_growth{.key = "max_sum_growth",
                                .unit = "%",
                                .fallback = 2,
                                .doc = "How much the overlap, summed over the clip, may grow."};

void check_depth(const motion::Clip& off, const motion::Clip& on, Context& context) {
  const Correction* pair = with_contacts(off, on, true, context);
  if (pair == nullptr) return;
  const auto& [before, after] = *pair->penetration;
  const double slack = context.number(max_deepening) * (pair->is_by_mesh ? 100 : off.size());
  const double most_summed = before.summed * (1 + context.number(max_sum_growth) / 100) + slack;
  const bool is_deeper = after.deepest > before.deepest + slack;
  if (is_deeper || after.summed > most_summed)
    context.report(at_deepest(
        *pair, fmt::format("the layer makes penetration worse, deepest at {}: {}", after.parts, pair->figures()),
        is_deeper ? after.deepest : after.summed, is_deeper ? before.deepest + slack : most_summed));
}

constexpr Option overlap_tolerance{.key = "tolerance",
                                   .unit = "file units",
                                   .doc =
                                       "The overlap that may remain, in place of a trace's `overlap_tolerance`; for a "
                                       "mesh, a percentage of its triangles.",
                                   .is_contract = true};

void check_residue(const motion::Clip& off, const motion::Clip& on, Context& context) {
  const Setting* declared = context.setting(overlap_tolerance);
  const Correction* pair = with_contacts(off, on, false, context);
  if (pair == nullptr)
    return declared != nullptr && context.skipped() ? context.cannot_evaluate(*context.skipped()) : void();
  if (declared == nullptr && !pair->tolerance) return context.skip("no tolerance is declared");
  const double limit = declared != nullptr ? declared->number : *pair->tolerance;
  const motion::Penetration& after = (*pair->penetration)[1];
  if (after.deepest > limit + 1e-5 * off.size())
    context.report(at_deepest(
        *pair,
        fmt::format("an overlap of {} remains for {} (tolerance {})", text::figure(after.deepest), after.parts, limit),
        after.deepest, limit));
}

constexpr Option min_effect{.key = "min_effect",
                            .unit = "%",
                            .fallback = 10,
                            .max = 100,
                            .doc =
                                "How much the depth of the overlap must change, as a share of the distance that the "
                                "correction moves the parts."};

void check_effect(const motion::Clip& off, const motion::Clip& on, Context& context) {
  const Correction* pair = with_contacts(off, on, false, context);
  if (pair == nullptr) return;
  if (pair->is_by_mesh) return context.skip("a mesh gives no depth to compare the correction with");
  const auto before = motion::colliding_pairs(pair->capsules[0]);
  const auto after = motion::colliding_pairs(pair->capsules[1]);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto [a, b] = after[i];
    const motion::Series depths = motion::overlaps(on, *a, *b);
    const motion::Series old_depths = motion::overlaps(off, *before[i].first, *before[i].second);
    double effort = 0;
    double effect = 0;
    std::optional<FrameRange> frames;
    for (std::size_t frame = 0; frame < on.frame_count(); ++frame) {
      const double depth = depths[frame] * on.size();
      if (depth <= pair->tolerance.value_or(0)) continue;
      const auto shift = [&](std::size_t joint) {
        return on.position(joint, frame) - off.position(pair->twins[joint], frame);
      };
      // Carrying both parts along together is no attempt to part them.
      double push = 0;
      for (const std::size_t one : {a->from, a->to})
        for (const std::size_t other : {b->from, b->to}) push = std::max(push, length(shift(one) - shift(other)));
      if (push < 0.002 * off.size()) continue;
      effort += push;
      effect += std::abs(depth - old_depths[frame] * off.size());
      frames = FrameRange{frames ? frames->first : frame, frame};
    }
    if (frames && 100 * effect < context.number(min_effect) * effort)
      context.report(
          {.message = fmt::format("the correction moves {} and {} against each other, and only {}% of that changes "
                                  "their overlap (least {}%)",
                                  a->name, b->name, text::figure(100 * effect / effort, 2), context.number(min_effect)),
           .subject = a->name + " and " + b->name,
           .line = on.motion().line_of(frames->first),
           .frames = frames,
           .measured = 100 * effect / effort,
           .limit = context.number(min_effect),
           .unit = "%"});
  }
}

}  // namespace

const Rule corrective_penetration{
    .id = "corrective.penetration",
    .summary = "A corrective layer makes the body pass deeper through itself.",
    .why = "A push that is right for one pose goes the wrong way in another.",
    .fix = "Push along the normal of the contact.",
    .details =
        "The body is modelled by capsules, which come from the configuration or a trace's header. Without capsules, "
        "the `mesh` is measured, or else the skin in each of the two files. A mesh is measured at up to 100 frames, "
        "and at every frame in the `release` profile. With neither capsules nor a mesh the rule is skipped, which is "
        "an error in `release`.",
    .example =
        "[rules.corrective.capsules]\ntorso = { from = \"Hips\", to = \"Neck\", radius = "
        "13 }\nforearm = { from = \"LeftForeArm\", to = \"LeftHand\", radius = 4 }\n",
    .options = {&capsule_table, &collision_mesh, &max_deepening, &max_sum_growth},
    .checks = {on_pair<check_depth>("corrective")}};

const Rule corrective_overlap{
    .id = "corrective.overlap",
    .summary = "After correction, body parts still overlap by more than the declared tolerance.",
    .why = "A layer can improve a contact and still leave the hand in the hip.",
    .fix = "Strengthen the correction, or declare how much overlap is acceptable.",
    .options = {&overlap_tolerance},
    .checks = {on_pair<check_residue>("corrective")}};

const Rule corrective_ineffective{
    .id = "corrective.ineffective",
    .severity = Severity::warning,
    .summary = "A correction moves two body parts and leaves their overlap as deep as it was.",
    .why = "It moves the limb in a direction that cannot separate the two, such as along the body.",
    .fix = "Correct at a joint that moves the limb along the normal of the contact.",
    .options = {&min_effect},
    .checks = {on_pair<check_effect>("corrective")}};

}  // namespace animaudit::checks
