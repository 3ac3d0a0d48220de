// Rules on whether a wired file plays the gesture that was filmed.

#include <cmath>

#include "checks/rules.hpp"
#include "checks/wire/wired.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/gesture/sight.hpp"
#include "oracles/gesture/vanishing.hpp"
#include "oracles/io/text.hpp"

// The rules on whether what plays is the motion that was recorded.
namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Fidelity;

constexpr Option min_fidelity{.key = "min_fidelity",
                              .fallback = 0.6,
                              .min = -1,
                              .max = 1,
                              .doc = "The least agreement of a played curve with its source."};
constexpr Option max_drop{.key = "max_drop",
                          .fallback = 0.05,
                          .max = 2,
                          .doc = "How far a gesture's fidelity may fall in a diff, or from its golden."};

constexpr Option max_resize{
    .key = "max_resize",
    .min = 1,
    .doc =
        "By what factor the swing of a hand or the head may be larger or smaller than was filmed. Unless it is set, "
        "that is 1.25 for a bundle whose arms are posed by their hands, and 1.5 for any other."};

/// A pipeline that copies angles cannot keep a swing's size as closely as one that places hands.
double allowed_resize(const Bundle& bundle, const Context& context) {
  constexpr double by_hands = 1.25;
  constexpr double by_angles = 1.5;
  if (const Setting* set = context.setting(max_resize)) return set->number;
  return bundle.inputs.method.is_by_hands ? by_hands : by_angles;
}

constexpr double longest_unseen_delay = 0.3;  // seconds

/// What makes a played curve another motion than its source, or nothing.
std::string departure_of(const Fidelity& fidelity, double least, bool is_one_cycle) {
  constexpr std::size_t fewest_telling_swings = 4;
  constexpr double clear_gain = 0.25;
  constexpr double least_rhythm = 0.4;
  if (fidelity.recorded_swings >= fewest_telling_swings && 2 * fidelity.played_swings <= fidelity.recorded_swings)
    return fmt::format("plays {} where its source has {}", text::count_of(fidelity.played_swings, "swing"),
                       fidelity.recorded_swings);
  if (fidelity.shape < least) return "plays another motion than its source";
  // A pattern's cycle begins at once, wherever in the take the first one came.
  if (is_one_cycle) return "";
  if (fidelity.agreement < least ||
      (std::abs(fidelity.delay) > longest_unseen_delay && fidelity.shape > fidelity.agreement + clear_gain))
    return fmt::format("plays {} s {} than its source", text::figure(std::abs(fidelity.delay), 2),
                       fidelity.delay > 0 ? "later" : "earlier");
  return fidelity.recorded_swings >= fewest_telling_swings && fidelity.rhythm < least_rhythm
             ? "swings at other times than its source"
             : "";
}

void check_fidelity(const Bundle& bundle, const gesture::Rig& /*rig*/, Context& context) {
  if (bundle.fidelity.empty()) return context.skip("no track has a source with a curve");
  const double least = context.number(min_fidelity);
  for_each_channel(bundle, bundle.fidelity, "wired", context, [&](const ChannelReporter& on, const Fidelity& fidelity) {
    const gesture::Spec& spec = *find(bundle.decisions.specs, on.gesture, on.channel);
    const std::string departure =
        departure_of(fidelity, least, spec.keys.empty() && spec.pattern == gesture::Pattern::oscillate);
    if (fidelity.is_visible() && !departure.empty())
      on.report(fmt::format("{}: its fidelity is {:.2f}", departure, fidelity.agreement), fidelity.agreement, least, {},
                "");
  });
}

/// A path that goes another way has no delay or size to speak of.
void report_unlike_path(const ChannelReporter& on, const gesture::Likeness& likeness, const Context& context) {
  const double factor = allowed_resize(on.bundle, context);
  if (likeness.direction < context.number(min_fidelity))
    return on.report(fmt::format("goes another way than was filmed: the two paths agree by {:.2f}", likeness.direction),
                     likeness.direction, context.number(min_fidelity), {}, "");
  if (std::abs(likeness.delay) > longest_unseen_delay)
    on.report(fmt::format("moves {} s {} than was filmed", text::figure(std::abs(likeness.delay), 2),
                          likeness.delay > 0 ? "later" : "earlier"),
              std::abs(likeness.delay), longest_unseen_delay, {}, "s");
  if (!likeness.is_resized && ((likeness.size() > factor && !likeness.is_exaggerated) || likeness.size() < 1 / factor))
    on.report(fmt::format("swings {:.2f} times as far as was filmed", likeness.size()), likeness.size(),
              likeness.size() > 1 ? factor : 1 / factor, {}, "");
}

/// A hand that hardly moves as filmed has no direction to compare, and must hardly move as played.
void report_restless_hand(const ChannelReporter& on, const gesture::Likeness& likeness, const Context& context) {
  const double allowed = allowed_resize(on.bundle, context) * likeness.least_swing;
  if (on.channel != "head" && likeness.played_swing > allowed && !likeness.is_resized && !likeness.is_exaggerated)
    on.report(fmt::format("swings {:.2f} arm lengths, and only {:.2f} as filmed", likeness.played_swing,
                          likeness.filmed_swing),
              likeness.played_swing, allowed, {}, "");
}

void report_missed_touch(const ChannelReporter& on, const gesture::Touch& touch) {
  constexpr double widest_gap = 0.4;
  if (!(touch.gap > widest_gap)) return;
  const bool is_too_short = touch.gap - touch.out_of_reach <= widest_gap;
  on.report(fmt::format("stays {:.2f} arm lengths from the {}, which it touches as filmed{}", touch.gap,
                        touch.goal == gesture::Touch::Goal::face ? "face" : "other hand",
                        is_too_short ? "; the art's arm is too short" : ""),
            touch.gap, widest_gap, is_too_short ? std::optional(Severity::note) : std::nullopt, "");
}

void check_likeness(const Bundle& bundle, Context& context) {
  if (bundle.likeness.empty()) return context.qualify("no gesture plays the keys of a video's landmarks");
  for_each_channel(
      bundle, bundle.likeness, "wired", context, [&](const ChannelReporter& on, const gesture::Likeness& likeness) {
        likeness.is_telling() ? report_unlike_path(on, likeness, context) : report_restless_hand(on, likeness, context);
        for (const gesture::Touch& touch : likeness.touches) report_missed_touch(on, touch);
      });
  std::vector<std::string> unjudged;
  for (const auto& [gesture, parts] : bundle.likeness)
    if (std::ranges::none_of(parts, [](const auto& part) { return part.second.is_telling(); }))
      unjudged.push_back(gesture);
  if (!unjudged.empty())
    context.qualify(fmt::format("too little moves in {} to compare with the raw landmarks", text::listing(unjudged)));
}

std::string describe(const gesture::Vanished& vanished, const rive::Artboard& artboard) {
  std::vector<std::string> names;
  for (const std::uint32_t id : vanished.drawables)
    if (std::string name = describe_component(artboard, id); std::ranges::count(names, name) == 0)
      names.push_back(std::move(name));
  const std::string subject = names.empty() ? "has its hand" : "has " + text::listing(names, 3);
  return fmt::format("{} for {:.0f}% of the gesture",
                     vanished.cause == gesture::Vanished::Cause::behind_body
                         ? "is behind the body or its own sleeve"
                         : subject + " off the artboard or under a mask",
                     100 * vanished.share);
}

/// Of an image without a mesh only the origin is known, and so not what it hides.
bool has_part_without_outline(const gesture::Rig& rig) {
  return std::ranges::any_of(gesture::roles_from_the_hands, [&](const char* role) {
    const auto node = rig.node_of(role);
    return node && std::ranges::any_of(rive::drawables_moved_by(rig.artboard, *node), [&](std::uint32_t id) {
             return rig.artboard.components[id]->is(rive::Type::Image) && !is_hidden(rig.artboard, rig.shown(), id) &&
                    outline_under(rig.artboard, id).size() <= 1;
           });
  });
}

void report_what_vanishes(const Bundle& bundle, const gesture::Rig& rig, Context& context) {
  if (has_part_without_outline(rig))
    context.qualify("an image without a mesh may hide an arm; look at `derive --sheet`");
  const gesture::VanishingSearch search(rig, bundle.inputs.manifest);
  for (const auto& [name, tracks] : bundle.decisions.specs)
    if (const rive::Animation* animation = find_named(rig.artboard.animations, name);
        animation != nullptr && name != gesture::idle_gesture)
      for (const auto& [role, vanished] : search.in(*animation))
        ChannelReporter{bundle, context, "wired", name, role}.report(describe(vanished, rig.artboard));
}

void check_both_ways(const Bundle& bundle, const gesture::Rig& rig, Context& context) {
  report_what_vanishes(bundle, rig, context);
  check_fidelity(bundle, rig, context);
  if (!bundle.fidelity.empty()) check_likeness(bundle, context);
}

void compare_fidelity(const gesture::Decisions& before, const gesture::Decisions& after, Context& context) {
  std::optional<double> lowest;
  for (const auto& [gesture, then] : before.fidelity) {
    lowest = std::min(then, lowest.value_or(then));
    const auto now = after.fidelity.find(gesture);
    if (now == after.fidelity.end() || std::abs(now->second - then) <= context.number(max_drop)) continue;
    context.report({.message = fmt::format("the fidelity of {} {} {} from {:.2f} to {:.2f}", after.character, gesture,
                                           now->second < then ? "fell" : "rose", then, now->second),
                    .subject = gesture,
                    .measured = now->second,
                    .limit = then,
                    .severity = now->second < then ? std::nullopt : std::optional(Severity::note)});
  }
  if (!lowest || after.fidelity.empty())
    return context.skip("one side has no figure, since its inputs or export are absent");
  context.measure({"old_fidelity", *lowest});
}

void check_idle_loop(const Bundle& bundle, const gesture::Rig& rig, Context& context) {
  const rive::Animation* idle = find_named(rig.artboard.animations, gesture::idle_gesture);
  if (idle == nullptr || !bundle.decisions.specs.contains(gesture::idle_gesture))
    return context.skip("there is no idle");
  if (idle->loop() == rive::Loop::one_shot)
    return report_in_export(bundle, context, gesture::idle_gesture,
                            "idle plays once, and then the character stands still");
  constexpr double largest_unseen_jump = 1;
  for (const auto& [channel, spec] : bundle.decisions.specs.at(gesture::idle_gesture)) {
    const auto played = idle->loop() == rive::Loop::loop ? rig.play(*idle, channel) : std::nullopt;
    if (const double jump = played ? std::abs(played->values.back() - played->values.front()) : 0;
        jump > largest_unseen_jump) {
      const ChannelReporter on{bundle, context, "wired", gesture::idle_gesture, channel};
      on.report(fmt::format("jumps {} at each loop", on.amount(jump)), jump, largest_unseen_jump);
    }
  }
}

}  // namespace

const Rule wire_fidelity{
    .id = "wire.fidelity",
    .severity = Severity::warning,
    .summary = "A curve in the export plays a different motion from the one that was recorded.",
    .why =
        "Every size and length can be right while four waves play as one lift, or while two arms that should take "
        "turns move together.",
    .fix =
        "Key a simplified copy of the recorded curve in place of a fixed pattern. If `animaudit derive` made the "
        "export, "
        "look at `derive --sheet`, and check the arm's node, pivot and tip in the manifest.",
    .details =
        "Fidelity is the concordance between the played curve and the smoothed recording, after caps and pose limits "
        "are applied. It is 1 if the two are the same, and lower if they differ in shape, size, offset or timing. "
        "Three other faults are reported too: a recording has four or more swings and half of them are lost, such "
        "swings play at other times, or the motion is delayed by over 0.3 s. Channels that move less than 4° or 4 px "
        "are not reported. The metric `fidelity` is that of the worst gesture, with each of its channels weighted by "
        "how far it moves.\n\nA gesture with keys is also compared with its video's raw landmarks, less single frames "
        "that leap away and back. The path of each hand and of the head must agree in direction, in size and in "
        "timing. Between the shoulders, size goes by the body's width, or by the arm's reach if the arm cannot get as "
        "far across. A hand that goes to the face may agree as measured from either its shoulder or the mouth. One "
        "that touches the face or the other hand must get within 0.4 arm lengths of it; if the arm is too short, that "
        "is a note. Size is not judged where a limit or a setting changes it. A hand that travels under 0.15 arm "
        "lengths as filmed must only stay about as still. A head that travels under 0.3 is not judged, nor is a hand "
        "that is seen in under half of the frames, and steadily in under 15%.\n\nWhat the art shows must stay in sight "
        "for half of each gesture: the hands and the larger parts on the artboard and within any mask that stands "
        "still, and each hand and most of its arm before the body. This goes by outlines, which an image without a "
        "mesh lacks.",
    .options = {&min_fidelity, &max_resize, &max_drop},
    .checks = {on<when_wired<check_both_ways>>(), on_pair<compare_fidelity>("same")}};

const Rule wire_idle_loop{.id = "wire.idle-loop",
                          .severity = Severity::warning,
                          .summary = "Idle does not loop, or jumps each time that it does.",
                          .why = "Idle is what the user sees most of the time.",
                          .fix = "Make idle a loop, and end each of its tracks where it began.",
                          .details = "A jump of up to 1° or 1 px passes.",
                          .checks = {on<when_wired<check_idle_loop>>()}};

}  // namespace animaudit::checks
