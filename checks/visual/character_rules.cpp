// The rules on how a character looks as it is played.

#include <fmt/core.h>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/picture/performance.hpp"

namespace animaudit::checks {
namespace {

using picture::Moment;

/// Null, with the rule skipped, if there is none.
const picture::Performance* performance_of(const picture::Drawing& drawing, Context& context) {
  const picture::Performance* performance = drawing.performance();
  if (performance == nullptr)
    context.skip(drawing.has_failed() ? "the runtime failed on it"
                                      : "it is no wired gesture bundle, nor a declared character with a state machine");
  if (performance == nullptr || performance->pieces_at_rest > 0) return performance;
  context.skip("nothing shows at rest, so there is no figure to measure against");
  return nullptr;
}

Finding finding_at(const picture::Drawing& drawing, const Moment& moment, std::string message) {
  return {.message = std::move(message),
          .subject = moment.gesture,
          .frames = FrameRange{moment.first_frame, moment.last_frame},
          .worst_frame = moment.worst_frame,
          .fps = picture::performance_fps,
          .picture = to_png(strip_of(moment.panels)),
          .path = drawing.screenplay().character.value().path};
}

std::string percent_of(const Moment& moment) { return text::figure(100 * moment.size, 2); }

void report_share(Finding finding, const Moment& moment, const Option& limit, Context& context) {
  finding.measured = 100 * moment.size;
  finding.limit = context.number(limit);
  finding.unit = "%";
  finding.message += fmt::format(" (limit {}%)", context.number(limit));
  context.report(std::move(finding));
}

void check_detached(const picture::Drawing& drawing, Context& context) {
  const picture::Performance* performance = performance_of(drawing, context);
  if (performance == nullptr) return;
  for (const Moment& moment : performance->detached) {
    Finding finding = finding_at(drawing, moment,
                                 fmt::format("in {}, the figure is in {} pieces, and at rest in {}", moment.gesture,
                                             moment.size, performance->pieces_at_rest));
    finding.measured = moment.size;
    finding.limit = static_cast<double>(performance->pieces_at_rest);
    finding.unit = "pieces";
    context.report(std::move(finding));
  }
}

constexpr Option most_clipped{.key = "max_share",
                              .unit = "%",
                              .fallback = 0.25,
                              .max = 100,
                              .doc = "How much of the figure may leave the artboard."};

void check_clipped(const picture::Drawing& drawing, Context& context) {
  const picture::Performance* performance = performance_of(drawing, context);
  if (performance == nullptr) return;
  for (const Moment& moment : performance->clipped)
    if (100 * moment.size > context.number(most_clipped))
      report_share(
          finding_at(drawing, moment,
                     fmt::format("in {}, the artboard cuts off {}% of the figure", moment.gesture, percent_of(moment))),
          moment, most_clipped, context);
}

constexpr Option least_gesture{.key = "min_share",
                               .unit = "%",
                               .fallback = 0.3,
                               .max = 100,
                               .doc = "How much of the figure a gesture must change."};
constexpr Option least_viseme{
    .key = "min_viseme_share", .unit = "%", .fallback = 0.01, .max = 100, .doc = "The same for a viseme."};

void check_unseen(const picture::Drawing& drawing, Context& context) {
  const picture::Performance* performance = performance_of(drawing, context);
  if (performance == nullptr) return;
  for (const auto& [moments, limit] :
       {std::pair(&performance->likeness, &least_gesture), std::pair(&performance->visemes, &least_viseme)})
    for (const Moment& moment : *moments)
      if (100 * moment.size < context.number(*limit))
        report_share(finding_at(drawing, moment,
                                fmt::format("{}{} looks like {}: at most {}% of the figure differs",
                                            limit == &least_viseme ? "the viseme " : "", moment.gesture, moment.other,
                                            percent_of(moment))),
                     moment, *limit, context);
}

constexpr Option most_jump{
    .key = "max_share",
    .unit = "%",
    .fallback = 3,
    .doc =
        "How much of the figure may change in one frame, on top of twice what changes in the frames before and after."};

void check_jumps(const picture::Drawing& drawing, Context& context) {
  const picture::Performance* performance = performance_of(drawing, context);
  if (performance == nullptr) return;
  for (const Moment& moment : performance->jumps) {
    if (100 * moment.size <= context.number(most_jump)) continue;
    Finding finding = finding_at(drawing, moment,
                                 fmt::format("{} jumps {}: {}% of the figure changes at once", moment.gesture,
                                             moment.other, percent_of(moment)));
    finding.subject += " " + moment.other;
    report_share(std::move(finding), moment, most_jump, context);
  }
}

}  // namespace

const Rule visual_detached{
    .id = "visual.detached",
    .severity = Severity::warning,
    .summary = "A character falls into more pieces than it has at rest.",
    .why = "A limb can stay within every limit and still float off the body.",
    .fix = "Lower the limb's translation, move its pivot, or let the art overlap more at the joint.",
    .details =
        "It needs `--render`, and a [character](visual.md#characters). A piece counts if it is at least 0.2% of the "
        "figure, and is loose for more than one frame.",
    .checks = {on<check_detached>()}};

const Rule visual_clipped{
    .id = "visual.clipped",
    .severity = Severity::warning,
    .summary = "The artboard cuts a character as it moves.",
    .why = "The app shows a figure with a straight edge where its hand or its ear should be.",
    .fix = "Make the artboard larger, or the gesture smaller.",
    .details =
        "It needs `--render`, and a [character](visual.md#characters). Parts that are already outside the artboard at "
        "rest do not count. Nor do parts that lie beyond its edge by more than a tenth of its size.",
    .options = {&most_clipped},
    .checks = {on<check_clipped>()}};

const Rule visual_unseen{
    .id = "visual.unseen",
    .severity = Severity::warning,
    .summary = "A gesture or a viseme (a mouth shape for speech) looks the same as idle, or as another one.",
    .why = "The app asks for it and the user sees nothing happen, as when the part that moves is hidden.",
    .fix = "Move a part that shows, or move it further. Check that the state machine reaches it.",
    .details =
        "It needs `--render`, and a [character](visual.md#characters). A movement of less than 1/160 of the artboard's "
        "size does not count.",
    .options = {&least_gesture, &least_viseme},
    .checks = {on<check_unseen>()}};

const Rule visual_jump{
    .id = "visual.jump",
    .severity = Severity::warning,
    .summary = "A character jumps into a gesture, out of it, or across its loop.",
    .why = "A transition with no duration, or a loop that ends elsewhere than it begins, looks like a glitch.",
    .fix = "Give the transition a duration, or end the loop on its first pose.",
    .details = "It needs `--render`, and a [character](visual.md#characters).",
    .options = {&most_jump},
    .checks = {on<check_jumps>()}};

}  // namespace animaudit::checks
