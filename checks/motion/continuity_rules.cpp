// Rules on motion that shakes or stops dead.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checks/motion/judged.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using motion::Activity;
using motion::Clip;

constexpr Option max_reversal{.key = "max_reversal",
                              .unit = "°/frame²",
                              .fallback = 3,
                              .doc = "A reversal counts only if its angular acceleration is larger than this."};
constexpr Option min_reversals{
    .key = "min_reversals", .fallback = 8, .min = 2, .max = 1e9, .doc = "How many reversals in a row count as jitter."};
constexpr Option max_hold{.key = "max_hold",
                          .unit = "s",
                          .fallback = 0.25,
                          .doc = "Longest time that the whole pose may stay exactly the same."};

/// A shake of 10 to 14 Hz misses a beat now and then. These are the stretches that miss no two in a row, and make up
/// for it in length and in a steady size, which the jolts of a run do not have.
std::vector<FrameRange> uneven_runs(const Activity& activity, double limit, std::size_t in_a_row) {
  std::vector<FrameRange> runs;
  for (const FrameRange& run : activity.reversals_over(limit / 3)) {
    if (runs.empty() || runs.back().last + 2 != run.first) runs.push_back(run);
    runs.back().last = run.last;
  }
  std::erase_if(runs, [&](const FrameRange& run) {
    if (run.count() < 2 * in_a_row) return true;
    double sum = 0;
    double peak = 0;
    for (std::size_t frame = run.first; frame <= run.last; ++frame) {
      sum += activity.reversal(frame);
      peak = std::max(peak, activity.reversal(frame));
    }
    const double mean = sum / static_cast<double>(run.count());
    return mean <= limit || peak > 2 * mean;
  });
  return runs;
}

/// Even shakes, and then uneven ones.
std::array<std::vector<Event>, 2> shakes(const Clip& clip, const Context& context, Activity& activity) {
  const auto in_a_row = static_cast<std::size_t>(context.number(min_reversals));
  const double limit = context.number(max_reversal) * std::pow(slow_rate_allowance(clip), 2);
  const auto stride = static_cast<double>(activity.stride());
  std::array<std::vector<Event>, 2> events;
  for (std::size_t j = 0; j < clip.joints().size() && activity.frame_count() >= in_a_row + 3; ++j) {
    const double most = stride > 1 ? 2 * stride * clip.summary(j).peak_turn : clip.summary(j).peak_reversal;
    if (most <= limit || !is_judged(clip, j, context)) continue;
    clip.measure_turns(j, activity);
    if (activity.peak_reversal() <= limit) continue;
    const auto reversal = [&](std::size_t frame) { return activity.reversal(frame); };
    const std::array runs{activity.reversals_over(limit), uneven_runs(activity, limit, in_a_row)};
    for (std::size_t kind = 0; kind < runs.size(); ++kind) {
      for (const FrameRange& run : runs[kind]) {
        if (run.count() < in_a_row) continue;
        Event& event = events[kind].emplace_back(peak_of(j, run, limit, "°/frame²", reversal));
        event.frames = {activity.in_clip(run.first), activity.in_clip(run.last + 1)};
        event.worst_frame = activity.in_clip(event.worst_frame);
        event.stride = activity.stride();
      }
    }
  }
  return events;
}

void check_jitter(const Clip& clip, Context& context) {
  if (static_cast<double>(clip.frame_count()) < context.number(min_reversals) + 3)
    return context.skip("the clip is too short to hold that many reversals");
  Activity each_frame(clip.frame_count());
  auto [even, others] = shakes(clip, context, each_frame);
  std::vector<Event> events = merge(std::move(even));
  // A shake that reverses on every frame at 30 fps is smooth at 120. A second phase sees what the first meets at its
  // zeros.
  const std::size_t tick = clip.frames_per_tick();
  for (std::size_t phase = 0; tick > 1 && phase < std::min(tick, clip.frame_count()); phase += (tick + 1) / 2) {
    Activity each_tick(clip.frame_count(), tick, phase);
    for (const std::vector<Event>& more : shakes(clip, context, each_tick))
      others.insert(others.end(), more.begin(), more.end());
  }
  add_further_events(events, std::move(others), tick);
  for (const Event& event : events)
    report_activity(
        clip, event,
        finding_of(clip, event,
                   event.stride > 1 ? fmt::format("shakes back and forth by up to {{}}, taken at {:.0f} fps",
                                                  clip.fps() / static_cast<double>(tick))
                                    : "shakes back and forth by up to {}"),
        "reversal",
        [](const Activity& activity, std::size_t step) {
          return step + 2 < activity.frame_count() ? activity.reversal(step) : NAN;
        },
        context);
}

/// How far the whole pose goes into a frame, in degrees. A move of S counts as a radian. 0 outside the clip.
double pose_step(const Clip& clip, std::size_t frame) {
  double sum = 0;
  for (std::size_t j = 0; j < clip.joints().size() && frame >= 1 && frame < clip.frame_count(); ++j)
    sum += angle_between(clip.motion().rotation(j, frame - 1), clip.motion().rotation(j, frame)) +
           length(clip.position(j, frame) - clip.position(j, frame - 1)) / clip.size() / motion::radians_per_degree;
  return sum;
}

/// A lost tracker stops at full speed, and jumps to where its subject has got to. Keys slow into a hold, or reach it at
/// one even speed, and leave it without a jump.
bool is_authored_hold(const Clip& clip, FrameRange repeats) {
  const auto before = [&](std::size_t frames) { return pose_step(clip, repeats.first - frames); };
  const std::size_t tick = clip.frames_per_tick();
  constexpr double least_jump = 5;
  const double out = pose_step(clip, repeats.last + 1);
  if (out > least_jump && out > 2 * pose_step(clip, repeats.last + 2) && repeats.last + 2 < clip.frame_count())
    return false;
  if (repeats.first <= 2) return true;
  double fastest = 0;
  for (std::size_t frames = 2; frames <= 4 * tick; ++frames) fastest = std::max(fastest, before(frames));
  constexpr double eased_share = 0.5;
  constexpr double even_slack = 0.01;
  const auto turn_changes = [&](std::size_t j) {
    const auto turn = [&](std::size_t frames) {
      return angle_between(clip.motion().rotation(j, repeats.first - frames - 1),
                           clip.motion().rotation(j, repeats.first - frames));
    };
    return std::abs(turn(1) - turn(2)) >
           even_slack * (1 / static_cast<double>(tick) + turn(1)) / static_cast<double>(tick);
  };
  bool is_even = true;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) is_even &= !turn_changes(j);
  return before(1) < eased_share * fastest || is_even;
}

/// The runs from `begin` on in which `holds` is true, of which those that last under `seconds` may be missing. That
/// spares a look at most frames.
template <class Predicate>
std::vector<FrameRange> lasting_runs(const Clip& clip, std::size_t begin, double seconds, Predicate holds) {
  const auto stride =
      static_cast<std::size_t>(std::clamp(seconds * clip.fps(), 1.0, static_cast<double>(clip.frame_count())));
  std::vector<FrameRange> runs;
  for (std::size_t frame = begin; frame < clip.frame_count(); frame += stride) {
    if (!holds(frame)) continue;
    FrameRange& run = runs.emplace_back(FrameRange{frame, frame});
    while (run.first > begin && holds(run.first - 1)) --run.first;
    while (run.last + 1 < clip.frame_count() && holds(run.last + 1)) ++run.last;
    frame = run.last + 1;
  }
  return runs;
}

/// A solver that has lost the limbs, or an export without them, leaves only the root to move.
void report_travel_at_rest(const Clip& clip, double limit, Context& context) {
  constexpr double most_turn = 0.01;
  constexpr double least_travel = 0.25;
  if (clip.motion().keys || clip.motion().bones_are_assumed || clip.human() == nullptr) return;
  const std::size_t hips = clip.human()->hips;
  const double most_sine = std::sin(most_turn / 2 * motion::radians_per_degree);
  std::size_t witness = hips;
  const auto has_turned = [&](std::size_t j, std::size_t frame) {
    const motion::Vec3 turn = (inverse(clip.motion().rotation(j, frame)) * clip.joints()[j].rest.rotation).vector();
    return dot(turn, turn) > most_sine * most_sine;
  };
  const auto is_at_rest = [&](std::size_t frame) {
    // The joint that had turned in the last frame mostly still has.
    if (witness > hips && has_turned(witness, frame)) return false;
    for (std::size_t j = hips + 1; j < clip.joints().size(); ++j) {
      witness = j;
      if (has_turned(j, frame)) return false;
    }
    return true;
  };
  for (const FrameRange& run : lasting_runs(clip, 0, limit, is_at_rest)) {
    const double seconds = static_cast<double>(run.count() - 1) / clip.fps();
    const double travel = length(clip.position(hips, run.last) - clip.position(hips, run.first)) / clip.size();
    if (seconds > limit && travel > least_travel)
      context.report({.message = fmt::format("the body travels {} in its rest pose, for {} s (limit {} s)",
                                             length_in_words(clip, travel), text::figure(seconds), limit),
                      .subject = "rest pose",
                      .line = clip.motion().line_of(run.first),
                      .frames = run,
                      .measured = seconds,
                      .limit = limit,
                      .unit = "s"});
  }
}

void check_frozen(const Clip& clip, Context& context) {
  constexpr std::size_t fewest_frames = 5;
  if (clip.frame_count() < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  const auto repeats = [&](std::size_t frame) { return clip.motion().repeats_the_last(frame); };
  const double limit = context.number(max_hold);
  report_travel_at_rest(clip, limit, context);
  for (const FrameRange& run : lasting_runs(clip, 1, limit, repeats)) {
    const bool is_held_pose = run.first <= 2 && run.last + 1 == clip.frame_count();
    const double seconds = static_cast<double>(run.count()) / clip.fps();
    if (is_held_pose || seconds <= limit || run.count() < 3 || is_authored_hold(clip, run)) continue;
    context.report(
        {.message = fmt::format("the whole pose is frozen for {} s (limit {} s)", text::figure(seconds), limit),
         .line = clip.motion().line_of(run.first - 1),
         .frames = FrameRange{run.first - 1, run.last},
         .measured = seconds,
         .limit = limit,
         .unit = "s",
         .severity = clip.motion().keys ? std::optional(Severity::note) : std::nullopt});
  }
}

}  // namespace

const Rule motion_jitter{
    .id = "motion.jitter",
    .severity = Severity::warning,
    .summary = "A joint shakes back and forth from frame to frame.",
    .why = "Sensor noise and unstable solvers play as a buzz, and a model that is trained on it learns it.",
    .fix = "Low-pass filter the joint over the frames named, or re-solve them.",
    .details =
        "A reversal is a frame in which a joint's angular acceleration points against that of the frame before. Jitter "
        "is `min_reversals` reversals in a row, each larger than `max_reversal`. A shake that misses a single reversal "
        "now and then also counts, if it lasts twice as long, keeps a steady size, and is over `max_reversal` on "
        "average. Under 24 fps, that limit grows with the square of the frame time. A clip of over 45 fps is also "
        "judged at about 30 fps, since a shake can look smooth at a higher rate.",
    .options = {&max_reversal, &min_reversals, &judges_details},
    .checks = {on<check_jitter>()}};

const Rule motion_frozen{
    .id = "motion.frozen",
    .severity = Severity::warning,
    .summary = "The whole pose stops dead for a while.",
    .why = "A tracker that loses its subject repeats its last frame, and the character plays as a statue.",
    .fix = "Cut or re-capture the frames named, or raise `max_hold` for a clip with authored holds.",
    .details =
        "It reports four or more identical frames that last longer than `max_hold`. A clip that is still from frame 1 "
        "to its end is a single pose, and passes. A hold that looks authored passes too: the pose slows into it or "
        "reaches it at an even speed, and then leaves it without a jump. In a keyed clip, such as glTF or FBX, the "
        "finding is a note. A captured human that travels a quarter of its size in its rest pose is reported too.",
    .options = {&max_hold},
    .checks = {on<check_frozen>()}};

}  // namespace animaudit::checks
