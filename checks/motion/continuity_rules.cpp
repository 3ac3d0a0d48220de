#include "checks/motion/continuity_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checks/context.hpp"
#include "checks/morph/weight_checks.hpp"
#include "checks/motion/events.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/clip.hpp"

namespace animaudit::checks {
namespace {

using motion::Activity;
using motion::Clip;

constexpr Option max_turn{
    .key = "max_turn", .unit = "°", .fallback = 45, .max = 180, .doc = "Largest sudden turn of a joint in one frame."};
constexpr Option max_move{
    .key = "max_move", .unit = "S", .fallback = 0.15, .doc = "Largest sudden move of a joint in one frame."};
constexpr Option isolation{.key = "isolation",
                           .fallback = 5,
                           .min = 1,
                           .doc = "How many times the steps around it a step must be to count as sudden."};
constexpr Option details{
    .key = "details", .type = OptionType::flag, .fallback = 0, .doc = "Also judge fingers, toes and the face."};
constexpr Option max_reversal{.key = "max_reversal",
                              .unit = "°/frame²",
                              .fallback = 3,
                              .doc = "Angular acceleration up to which a reversal is not counted."};
constexpr Option min_reversals{
    .key = "min_reversals", .fallback = 8, .min = 2, .max = 1e9, .doc = "Reversals in a row that make jitter."};
constexpr Option max_hold{.key = "max_hold",
                          .unit = "s",
                          .fallback = 0.25,
                          .doc = "Longest time that the whole pose may stay exactly the same."};

/// Under film rate, honest motion takes large steps; above it, a glitch is no smaller for being brief.
double slow_rate_allowance(const Clip& clip) { return std::max(1.0, 24 / clip.fps()); }

bool is_judged(const Clip& clip, std::size_t joint, const Context& context) {
  return !clip.joints()[joint].is_helper && (!clip.anatomy().is_detail[joint] || context.flag(details));
}

/// One joint's steps of one kind, turns or moves, by the frame that each leads into.
struct Steps {
  const Activity& activity;
  double (Activity::*read)(std::size_t) const;
  double unit_size;
  double limit;
  std::string_view unit;
  bool is_move;

  double at(std::size_t frame) const { return (activity.*read)(frame) / unit_size; }
  Event event(std::size_t joint, motion::FrameRange frames) const {
    Event found = peak_of(joint, frames, limit, unit, [&](std::size_t frame) { return at(frame); });
    found.is_effect = is_move;
    return found;
  }
};

/// Calls `visit(joint, steps)` wherever a joint's largest turn or move passes its limit.
template <class Visit>
void for_each_suspect(const Clip& clip, const Context& context, Visit visit) {
  Activity activity(clip.frame_count());
  const double allowance = slow_rate_allowance(clip);
  const Steps turns{activity, &Activity::turn, 1, context.number(max_turn) * allowance, "°", false};
  const Steps moves{activity, &Activity::move, clip.size(), context.number(max_move) * allowance, "S", true};
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    const bool turns_far = clip.summary(j).peak_turn > turns.limit;
    const bool moves_far = clip.summary(j).peak_move / clip.size() > moves.limit;
    if ((!turns_far && !moves_far) || !is_judged(clip, j, context)) continue;
    clip.measure(j, activity);
    if (turns_far) visit(j, turns);
    if (moves_far) visit(j, moves);
  }
}

constexpr std::size_t fewest_frames = 5;

bool is_calibration_step(const Steps& steps, const Context& context) {
  return steps.at(1) > steps.limit &&
         steps.at(1) > context.number(isolation) * std::max({steps.at(2), steps.at(3), steps.at(4)});
}

void check_calibration_frame(const Clip& clip, Context& context) {
  if (clip.frame_count() < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  std::vector<Event> events;
  for_each_suspect(clip, context, [&](std::size_t joint, const Steps& steps) {
    if (is_calibration_step(steps, context)) events.push_back(steps.event(joint, {1, 1}));
  });
  for (Event event : merge(std::move(events))) {
    event.frames = {0, 1};
    event.worst_frame = 0;
    Finding finding =
        finding_of(clip.motion(), event, event.is_effect ? "jumps {} into frame 1" : "turns {} into frame 1");
    finding.message.insert(0, "frame 0 is not part of the motion: ");
    context.report(std::move(finding));
  }
}

/// The largest neighbour is left out, since a spike is two steps: there and back.
bool is_isolated(const Steps& steps, std::size_t frame, std::size_t frames, double factor) {
  std::array<double, 5> around{};
  for (std::size_t other = frame > 2 ? frame - 2 : 1; other <= frame + 2 && other < frames; ++other)
    if (other != frame) around[other + 2 - frame] = steps.at(other);
  std::sort(around.begin(), around.end());
  const bool has_few = frame == 1 || frame + 1 == frames;
  const bool pairs_up = around[4] > steps.limit;
  return steps.at(frame) > factor * (has_few && !pairs_up ? around[4] : around[3]);
}

/// Two large turns that undo each other stand out even in fast motion, where neither is isolated.
bool is_there_and_back(const Clip& clip, std::size_t joint, const Steps& turns, std::size_t frame) {
  if (frame < 1 || frame + 1 >= clip.frame_count()) return false;
  const double smaller = std::min(turns.at(frame), turns.at(frame + 1));
  return smaller > turns.limit && motion::angle_between(clip.motion().rotation(joint, frame - 1),
                                                        clip.motion().rotation(joint, frame + 1)) < smaller;
}

/// Animators key strikes and sprints faster than a body moves, so there only a wild jump or a lone spike is a defect.
bool may_be_authored(const Clip& clip, const Event& event) {
  if (!clip.motion().keys) return false;
  if (clip.joints()[event.joint].is_stepped) return true;
  if (event.measured > (event.is_effect ? 4 : 2) * event.limit) return false;
  return event.is_effect || event.frames.count() < 2 ||
         motion::angle_between(clip.motion().rotation(event.joint, event.frames.first - 1),
                               clip.motion().rotation(event.joint, event.frames.last)) > event.measured / 3;
}

void check_pop(const Clip& clip, Context& context) {
  const std::size_t frames = clip.frame_count();
  if (frames < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  const double factor = context.number(isolation);
  std::vector<Event> events;
  bool has_calibration_frame = false;
  for_each_suspect(clip, context, [&](std::size_t joint, const Steps& steps) {
    has_calibration_frame |= is_calibration_step(steps, context);
    const auto pops = [&](std::size_t frame) {
      if (steps.at(frame) <= steps.limit) return false;
      const bool is_beyond_any_body = steps.is_move && steps.at(frame) > 40 * steps.limit && clip.joints().size() > 4;
      return is_beyond_any_body || is_isolated(steps, frame, frames, factor) ||
             (!steps.is_move &&
              (is_there_and_back(clip, joint, steps, frame) || is_there_and_back(clip, joint, steps, frame - 1)));
    };
    for (const motion::FrameRange& run : motion::runs_where(1, frames, pops)) events.push_back(steps.event(joint, run));
  });
  if (has_calibration_frame) std::erase_if(events, [](const Event& event) { return event.frames.last == 1; });
  for (const Event& event : merge(std::move(events))) {
    Finding finding =
        finding_of(clip.motion(), event, event.is_effect ? "jumps {} in one frame" : "turns {} in one frame");
    if (may_be_authored(clip, event)) {
      finding.severity = Severity::note;
      finding.message += "; in a keyed clip this may be meant";
    }
    context.report(std::move(finding));
  }
}

void check_jitter(const Clip& clip, Context& context) {
  const auto in_a_row = static_cast<std::size_t>(context.number(min_reversals));
  if (clip.frame_count() < in_a_row + 3) return context.skip("the clip is too short to hold that many reversals");
  const double limit = context.number(max_reversal) * std::pow(slow_rate_allowance(clip), 2);
  Activity activity(clip.frame_count());
  std::vector<Event> events;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (clip.summary(j).peak_reversal <= limit || !is_judged(clip, j, context)) continue;
    clip.measure(j, activity);
    const auto reversal = [&](std::size_t frame) { return activity.reversal(frame); };
    for (const auto& run :
         motion::runs_where(1, clip.frame_count() - 2, [&](std::size_t frame) { return reversal(frame) > limit; })) {
      if (run.count() < in_a_row) continue;
      events.push_back(peak_of(j, run, limit, "°/frame²", reversal));
      ++events.back().frames.last;
    }
  }
  for (const Event& event : merge(std::move(events)))
    context.report(finding_of(clip.motion(), event, "shakes back and forth by up to {}"));
}

void check_frozen(const Clip& clip, Context& context) {
  if (clip.frame_count() < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  const motion::Tracks& tracks = clip.motion().tracks();
  const auto repeats = [&](std::size_t frame) {
    for (std::size_t row = 0; row < tracks.rows(); ++row)
      if (tracks.row(row)[frame] != tracks.row(row)[frame - 1]) return false;
    return true;
  };
  const double limit = context.number(max_hold);
  for (const motion::FrameRange& run : motion::runs_where(1, clip.frame_count(), repeats)) {
    const bool is_held_pose = run.first <= 2 && run.last + 1 == clip.frame_count();
    const double seconds = static_cast<double>(run.count()) / clip.fps();
    if (is_held_pose || seconds <= limit || run.count() < 3) continue;
    context.report(
        {.message = fmt::format("the whole pose is frozen for {} s (limit {} s)", text::figure(seconds), limit),
         .line = clip.motion().line_of(run.first - 1),
         .frames = motion::FrameRange{run.first - 1, run.last},
         .measured = seconds,
         .limit = limit,
         .unit = "s",
         .severity = clip.motion().keys ? std::optional(Severity::note) : std::nullopt});
  }
}

}  // namespace

const Rule motion_calibration_frame{
    .id = "motion.calibration-frame",
    .severity = Severity::warning,
    .summary = "Frame 0 is a calibration pose, and the motion jumps out of it.",
    .why = "Capture software puts a T-pose first. Played or trained on, it is a flash at the start of every loop.",
    .fix = "Drop frame 0. If the target needs it, as Second Life does, turn this rule off.",
    .details =
        "The step into frame 1 passes a limit and is `isolation` times each of the next three. It is then no pop.",
    .options = {&max_turn, &max_move, &isolation, &details},
    .checks = {on<check_calibration_frame>()}};

const Rule motion_pop{
    .id = "motion.pop",
    .severity = Severity::warning,
    .summary = "A joint turns or moves, or a morph weight changes, implausibly far in one frame.",
    .why = "Swapped markers, flipped solves and bad splices play as a twitch.",
    .fix = "Re-solve or smooth the frames named, or raise the limits for a clip that is meant to snap.",
    .details =
        "A skeleton moves 40 times the limit, or a step passes a limit and is `isolation` times the second largest of "
        "the four around it, or two turns "
        "in a row pass the limit and their net turn is less than either. Turns are true angles between local "
        "rotations, so an Euler wrap is no pop. Under 24 fps the limits grow with the frame time. In a keyed clip it "
        "is a note, unless a turn comes straight back, or a step is over twice the limit (four times for a move) and "
        "no STEP key. A morph weight pops when the next frame undoes its jump, unless it is a blink or one page of a "
        "flipbook.",
    .options = {&max_turn, &max_move, &isolation, &details, &max_weight_step},
    .checks = {on<check_pop>(), on<check_weight_pops>()}};

const Rule motion_jitter{
    .id = "motion.jitter",
    .severity = Severity::warning,
    .summary = "A joint shakes back and forth from frame to frame.",
    .why = "Sensor noise and unstable solvers play as a buzz, and a model that is trained on it learns it.",
    .fix = "Low-pass filter the joint over the frames named, or re-solve them.",
    .details =
        "The joint's angular acceleration points against that of the frame before, `min_reversals` times in a "
        "row, each over `max_reversal`. Under 24 fps that limit grows with the square of the frame time.",
    .options = {&max_reversal, &min_reversals, &details},
    .checks = {on<check_jitter>()}};

const Rule motion_frozen{
    .id = "motion.frozen",
    .severity = Severity::warning,
    .summary = "The whole pose stops dead for a while.",
    .why = "A tracker that loses its subject repeats its last frame, and the character plays as a statue.",
    .fix = "Cut or re-capture the frames named, or raise `max_hold` for a clip with authored holds.",
    .details =
        "Four or more identical frames that last over `max_hold`. A clip that is still from frame 1 to its end "
        "is a pose, and passes.",
    .options = {&max_hold},
    .checks = {on<check_frozen>()}};

}  // namespace animaudit::checks
