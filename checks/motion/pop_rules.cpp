// Rules on a pose that jumps.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checks/morph/weight_checks.hpp"
#include "checks/motion/judged.hpp"
#include "checks/motion/keyed_habits.hpp"
#include "checks/motion/spikes.hpp"
#include "checks/rules.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/lead_in.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "oracles/model/motion/travel.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

using motion::Activity;
using motion::Clip;

constexpr Option max_turn{
    .key = "max_turn", .unit = "°", .fallback = 45, .max = 180, .doc = "Largest sudden turn of a joint in one frame."};
constexpr Option max_move{
    .key = "max_move",
    .unit = "S",
    .fallback = 0.15,
    .doc = "Largest sudden move of a joint in one frame. S is the skeleton's size: its longest path, hand to foot."};
constexpr Option isolation{.key = "isolation",
                           .fallback = 5,
                           .min = 1,
                           .doc = "How many times larger than the steps around it a step must be to count as sudden."};
constexpr Option max_snap{
    .key = "max_snap",
    .unit = "S",
    .fallback = 0.04,
    .doc =
        "How far a sudden step that is under those limits may move the end of a limb, or the whole body. Unless you "
        "set it too, setting `max_turn` turns this off for limbs, and setting `max_move` for the body."};

/// One joint's steps of one kind, turns or moves, by the frame that each leads into.
struct Steps {
  const Activity& activity;
  double (Activity::*read)(std::size_t) const;
  double unit_size;
  double limit;
  std::string_view unit;
  bool is_move;

  std::size_t end() const { return activity.frame_count(); }
  /// 0 outside the clip.
  double at(std::size_t frame) const { return frame >= 1 && frame < end() ? (activity.*read)(frame) / unit_size : 0; }
  Event event(std::size_t joint, FrameRange frames) const {
    Event found = peak_of(joint, frames, limit, unit, [&](std::size_t frame) { return at(frame); });
    found.frames = {activity.in_clip(frames.first - 1) + 1, activity.in_clip(frames.last)};
    found.worst_frame = activity.in_clip(found.worst_frame);
    found.is_effect = is_move;
    found.stride = activity.stride();
    return found;
  }
};

/// Calls `visit(joint, steps)` wherever a joint's largest turn or move can pass its limit.
template <class Visit>
void for_each_suspect(const Clip& clip, const Context& context, Activity& activity, Visit visit) {
  const double allowance = slow_rate_allowance(clip);
  const Steps turns{activity, &Activity::turn, 1, context.number(max_turn) * allowance, "°", false};
  const Steps moves{activity, &Activity::move, clip.size(), context.number(max_move) * allowance, "S", true};
  const auto stride = static_cast<double>(activity.stride());
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    const bool turns_far = stride * clip.summary(j).peak_turn > turns.limit;
    const bool moves_far = stride * clip.summary(j).peak_move / clip.size() > moves.limit;
    if ((!turns_far && !moves_far) || !is_judged(clip, j, context)) continue;
    clip.measure(j, activity);
    if (turns_far) visit(j, turns);
    if (moves_far) visit(j, moves);
  }
}

void report_steps(const Clip& clip, const Event& event, Finding finding, Context& context) {
  report_activity(
      clip, event, std::move(finding), event.is_effect ? "step" : "turn",
      [&](const Activity& activity, std::size_t step) {
        return event.is_effect ? activity.move(step) / clip.size() : activity.turn(step);
      },
      context);
}

/// How far the step of a joint into `frame` is from the mean of the steps around it, in S.
double departure(const Clip& clip, std::size_t joint, std::size_t frame) {
  if (frame < 2 || frame + 1 >= clip.frame_count()) return NAN;
  const auto step = [&](std::size_t into) {
    return (clip.position(joint, into) - clip.position(joint, into - 1)) * (1 / clip.size());
  };
  return length(step(frame) - (step(frame - 1) + step(frame + 1)) * 0.5);
}

constexpr std::size_t fewest_frames = 5;

/// The joints that jump out of frame 0, or that a blend takes far from it.
std::vector<Event> calibration_events(const Clip& clip, const Context& context) {
  // Where keys start in another pose than the rest pose, a jump out of it is a pop like any other.
  if (clip.motion().keys && !starts_at_rest(clip)) return {};
  std::vector<Event> events;
  Activity activity(clip.frame_count());
  for_each_suspect(clip, context, activity, [&](std::size_t joint, const Steps& steps) {
    if (steps.at(1) > steps.limit &&
        steps.at(1) > context.number(isolation) * std::max({steps.at(2), steps.at(3), steps.at(4)}))
      events.push_back(steps.event(joint, {1, 1}));
  });
  const std::size_t end = clip.lead_in();
  if (end < 2) return events;
  const double limit = context.number(max_turn) * slow_rate_allowance(clip);
  std::vector<Event> blended;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    if (const double turn = angle_between(clip.motion().rotation(j, 0), clip.motion().rotation(j, end));
        turn > limit && is_judged(clip, j, context))
      blended.push_back({j, {1, end}, 1, turn, limit, "°"});
  return blended.empty() ? events : blended;
}

void check_calibration_frame(const Clip& clip, Context& context) {
  if (clip.frame_count() < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  for (Event event : merge(calibration_events(clip, context))) {
    const std::size_t end = event.frames.last;
    event.frames.first = event.worst_frame = 0;
    Finding finding = finding_of(
        clip, event,
        fmt::format("{} {{}} {} frame {}", event.is_effect ? "jumps" : "turns", end == 1 ? "into" : "by", end));
    finding.message.insert(
        0, end == 1 ? "frame 0 is not part of the motion: "
                    : fmt::format("frames 0 to {} blend out of a pose that is not part of the motion: ", end - 1));
    // The finding lies on frame 0, so its plot looks forward from each frame.
    Activity activity(clip.frame_count());
    if (context.wants_evidence()) clip.measure(event.joint, activity);
    const std::string title = fmt::format("{}: {} to {}", finding.subject, event.is_effect ? "step" : "turn",
                                          end == 1 ? "the next frame" : fmt::format("frame {}", end));
    context.report(std::move(finding), title, clip.frame_count() - 1, [&](std::size_t frame) {
      if (event.is_effect) return activity.move(frame + 1) / clip.size();
      return end == 1
                 ? activity.turn(frame + 1)
                 : angle_between(clip.motion().rotation(event.joint, frame), clip.motion().rotation(event.joint, end));
    });
  }
}

/// The largest neighbour is left out, since a spike is two steps: there and back.
bool is_isolated(const Steps& steps, std::size_t frame, double factor) {
  std::array around{steps.at(frame - 2), steps.at(frame - 1), steps.at(frame + 1), steps.at(frame + 2)};
  std::sort(around.begin(), around.end());
  const bool has_few = frame == 1 || frame + 1 == steps.end();
  const bool pairs_up = around[3] > steps.limit;
  return steps.at(frame) > factor * (has_few && !pairs_up ? around[3] : around[2]);
}

double net_turn(const Clip& clip, std::size_t joint, std::size_t from, std::size_t to) {
  return motion::angle_between(clip.motion().rotation(joint, from), clip.motion().rotation(joint, to));
}

/// Two large turns that undo each other stand out even in fast motion, where neither is isolated.
bool is_there_and_back(const Clip& clip, std::size_t joint, const Steps& turns, std::size_t frame) {
  const double smaller = std::min(turns.at(frame), turns.at(frame + 1));
  return smaller > turns.limit &&
         net_turn(clip, joint, turns.activity.in_clip(frame - 1), turns.activity.in_clip(frame + 1)) < smaller;
}

/// A skeleton that moves this far has jumped, however evenly. A lone prop may be a bullet.
bool is_beyond_any_body(const Clip& clip, const Steps& moves, std::size_t frame) {
  constexpr double limits = 40;
  return moves.at(frame) > limits * moves.limit && clip.joints().size() > 4;
}

/// The runs of steps that pass the limit and stand out.
std::vector<Event> large_pops(const Clip& clip, const Context& context, Activity& activity) {
  const double factor = context.number(isolation);
  std::vector<Event> events;
  for_each_suspect(clip, context, activity, [&](std::size_t joint, const Steps& steps) {
    const auto pops = [&](std::size_t frame) {
      if (steps.at(frame) <= steps.limit) return false;
      if (is_isolated(steps, frame, factor)) return true;
      return steps.is_move
                 ? is_beyond_any_body(clip, steps, frame)
                 : is_there_and_back(clip, joint, steps, frame) || is_there_and_back(clip, joint, steps, frame - 1);
    };
    for (const FrameRange& run : runs_where(1, steps.end(), pops)) events.push_back(steps.event(joint, run));
  });
  return events;
}

/// Whether the run starts and stops at once, where an animator's fast move gathers speed and loses it.
bool is_abrupt(const Steps& steps, FrameRange run, double peak, double factor) {
  return peak > factor * std::max(steps.at(run.first - 1), steps.at(run.last + 1));
}

/// Stricter than `is_isolated`: a neighbour is left out only if it undoes the turn.
bool stands_alone(const Clip& clip, std::size_t joint, const Steps& turns, std::size_t frame, double factor) {
  const auto undoes = [&](std::size_t other) {
    return other >= 1 && other < turns.end() &&
           net_turn(clip, joint, std::min(frame, other) - 1, std::max(frame, other)) < turns.at(frame) / 3;
  };
  return turns.at(frame) > factor * std::max({turns.at(frame - 2), undoes(frame - 1) ? 0 : turns.at(frame - 1),
                                              undoes(frame + 1) ? 0 : turns.at(frame + 1), turns.at(frame + 2)});
}

/// Animators key strikes and sprints faster than a body moves, so only one step, or two that undo each other, can be
/// a defect. Its size alone does not tell.
std::vector<Event> keyed_pops(const Clip& clip, const Context& context) {
  constexpr double share_of_isolation = 0.9;
  const double factor = share_of_isolation * context.number(isolation);
  std::vector<Event> events;
  Activity activity(clip.frame_count());
  for_each_suspect(clip, context, activity, [&](std::size_t joint, const Steps& steps) {
    if (clip.joints()[joint].is_stepped) return;
    for (const auto& run :
         runs_where(1, steps.end(), [&](std::size_t frame) { return steps.at(frame) > steps.limit; })) {
      const Event event = steps.event(joint, run);
      // A strike or a landing may take one frame, but then it is part of a fast move or not much over the limit.
      constexpr double calm_factor = 3;
      constexpr double keyed_allowance = 4.0 / 3;
      const std::size_t peak = event.worst_frame;
      const bool is_lone = event.measured > keyed_allowance * steps.limit &&
                           is_abrupt(steps, {peak, peak}, event.measured, factor) &&
                           is_abrupt(steps, {peak - 1, peak + 1}, event.measured, calm_factor);
      // Half a turn in one step is a flip whatever lies around it, since keys cannot even say which way it goes.
      constexpr double flip = 150;
      const bool is_flip = !steps.is_move && event.measured > std::max(flip, steps.limit);
      const bool comes_back = !steps.is_move && run.count() == 2 && is_abrupt(steps, run, event.measured, factor) &&
                              net_turn(clip, joint, run.first - 1, run.last) < event.measured / 3;
      constexpr double wild_move = 4;
      const bool is_wild = steps.is_move && event.measured > wild_move * steps.limit &&
                           (is_isolated(steps, peak, factor) || is_beyond_any_body(clip, steps, peak));
      if ((is_lone && !steps.is_move) || is_flip || comes_back || is_wild) events.push_back(event);
    }
  });
  return events;
}

/// By joint, in S: the longest chain of bones below it.
std::vector<double> reaches_of(const Clip& clip) {
  std::vector<double> reach(clip.joints().size());
  for (std::size_t j = reach.size(); j-- > 0;) {
    for (const motion::Vec3& tip : clip.joints()[j].end_sites) reach[j] = std::max(reach[j], length(tip) / clip.size());
    if (clip.joints()[j].is_root()) continue;
    const std::size_t parent = clip.joints()[j].parent_index();
    reach[parent] =
        std::max(reach[parent], reach[j] + length(clip.position(j, 0) - clip.position(parent, 0)) / clip.size());
  }
  return reach;
}

/// Turns under the limit that are sudden and throw a limb, and runs of turns that no body can make.
std::vector<Event> snaps(const Clip& clip, const Context& context) {
  constexpr double least_snap = 15;
  constexpr double fastest_body = 1900;  // degrees a second
  constexpr std::size_t neighbours = 6;
  const double factor = context.number(isolation);
  const double least = least_snap * slow_rate_allowance(clip);
  const double most = context.number(max_turn) * slow_rate_allowance(clip);
  const std::vector<double> reach = reaches_of(clip);
  Activity activity(clip.frame_count());
  std::vector<Event> events;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (clip.summary(j).peak_turn <= least || !is_judged(clip, j, context)) continue;
    clip.measure_turns(j, activity);
    const double visible = context.number(max_snap) / reach[j] / motion::radians_per_degree;
    const Steps turns{activity, &Activity::turn, 1, std::min(std::max(least, std::ceil(visible)), most), "°", false};
    const auto is_beyond_body = [&](std::size_t frame) {
      // Within a whole thirtieth of a second, a punch or a kick does turn that far.
      if (clip.frames_per_tick() == 1 || turns.at(frame) * clip.fps() <= fastest_body) return false;
      std::vector<double> around;
      for (std::size_t other = frame - std::min(frame - 1, neighbours);
           other <= frame + neighbours && other < turns.end(); ++other)
        if (other != frame) around.push_back(turns.at(other));
      return turns.at(frame) > (factor - 1) * motion::median(around);
    };
    for (const auto& run : runs_where(1, turns.end(), [&](std::size_t frame) {
           return turns.at(frame) > turns.limit &&
                  (stands_alone(clip, j, turns, frame, factor) || is_beyond_body(frame));
         }))
      events.push_back(turns.event(j, run));
  }
  return events;
}

/// Steps of the whole body that depart from its pace, as at a splice.
std::vector<Event> teleports(const Clip& clip, const Context& context) {
  const std::size_t root = traveller(clip);
  const double limit = context.number(max_snap) * slow_rate_allowance(clip);
  if (clip.summary(root).peak_move / clip.size() <= limit || !is_judged(clip, root, context)) return {};
  const auto step = [&](std::size_t frame) {
    return (clip.position(root, frame) - clip.position(root, frame - 1)) * (1 / clip.size());
  };
  std::vector<Event> events;
  for (std::size_t frame = 2; frame + 1 < clip.frame_count(); ++frame) {
    const double jump = departure(clip, root, frame);
    if (jump > limit && length(step(frame)) > limit &&
        jump > context.number(isolation) * length(step(frame + 1) - step(frame - 1)))
      events.push_back({root, {frame, frame}, frame, jump, limit, "S"});
  }
  return events;
}

std::vector<Event> captured_pops(const Clip& clip, const Context& context, std::size_t lead_in) {
  const auto in_motion = [&](std::vector<Event> events) {
    std::erase_if(events, [&](const Event& event) {
      return lead_in > 0 && (event.stride > 1 ? event.frames.first : event.frames.last) <= lead_in;
    });
    return events;
  };
  Activity each_frame(clip.frame_count());
  std::vector<Event> events = merge(in_motion(large_pops(clip, context, each_frame)));
  const std::size_t tick = clip.frames_per_tick();
  const auto is_wanted = [&](const Option& larger) {
    return context.setting(larger) == nullptr || context.setting(max_snap) != nullptr;
  };
  if (is_wanted(max_turn)) add_further_events(events, in_motion(snaps(clip, context)), 1);
  if (is_wanted(max_move)) add_further_events(events, in_motion(teleports(clip, context)), 1);
  // A flip that a higher rate spreads over several frames is no slower for that.
  std::vector<Event> spread;
  for (std::size_t phase = 0; tick > 1 && phase < tick && clip.frame_count() >= tick * fewest_frames;
       phase += (tick + 1) / 2) {
    Activity each_tick(clip.frame_count(), tick, phase);
    for (Event& event : in_motion(large_pops(clip, context, each_tick))) spread.push_back(std::move(event));
  }
  add_further_events(events, std::move(spread), tick);
  constexpr double least_spike = 7.5;
  if (is_wanted(max_turn))
    add_further_events(
        events, in_motion(spikes(clip, least_spike * slow_rate_allowance(clip), context.number(isolation), context)),
        1);
  return events;
}

/// A capture that drops frames repeats the last one and then catches up. That is one fault, however often it jumps.
void gather_repeats(const Clip& clip, std::vector<Event>& events, Context& context) {
  constexpr std::size_t fewest_jumps = 3;
  const auto follows_a_repeat = [&](const Event& event) {
    return event.worst_frame > 1 && clip.motion().repeats_the_last(event.worst_frame - 1);
  };
  std::vector<Event> jumps;
  std::copy_if(events.begin(), events.end(), std::back_inserter(jumps), follows_a_repeat);
  if (jumps.size() < fewest_jumps) return;
  std::erase_if(events, follows_a_repeat);
  std::size_t repeats = 0;
  for (std::size_t frame = 1; frame < clip.frame_count(); ++frame)
    repeats += clip.motion().repeats_the_last(frame) ? 1U : 0U;
  context.report(
      {.message = fmt::format("{} of its {} frames repeat the one before, and the pose jumps after them {} times",
                              repeats, clip.frame_count(), jumps.size()),
       .subject = "repeated frames",
       .line = clip.motion().line_of(jumps.front().worst_frame),
       .frames = FrameRange{jumps.front().frames.first, jumps.back().frames.last},
       .measured = static_cast<double>(repeats),
       .unit = "frames"});
}

void check_pop(const Clip& clip, Context& context) {
  if (clip.frame_count() < fewest_frames) return context.skip("the clip has fewer than 5 frames");
  const std::vector<Event> calibration = calibration_events(clip, context);
  const std::size_t lead_in = calibration.empty() ? 0 : calibration.front().frames.last;
  std::vector<Event> events = clip.motion().keys ? keyed_pops(clip, context) : captured_pops(clip, context, lead_in);
  if (clip.motion().keys) {
    std::erase_if(events,
                  [&](const Event& event) { return event.frames.last <= lead_in || happens_unseen(clip, event); });
    events = merge(std::move(events));
  } else {
    gather_repeats(clip, events, context);
  }
  const std::vector<std::size_t> repeats =
      clip.motion().keys ? fold_repeats(events) : std::vector<std::size_t>(events.size());
  const auto* keyed = context.beside<skin::KeyedClip>();
  const std::string title =
      fmt::format("{} {}", path::stem(context.path()), keyed != nullptr ? keyed->animation->name : "");
  for (std::size_t at = 0; at < events.size(); ++at) {
    const Event& event = events[at];
    const std::string time = event.stride > 1
                                 ? fmt::format("{:.0f} ms", 1000 * static_cast<double>(event.stride) / clip.fps())
                                 : "one frame";
    Finding finding =
        finding_of(clip, event, fmt::format("{} {{}} in {}", event.unit == "S" ? "jumps" : "turns", time));
    if (repeats[at] > 0)
      finding.message += fmt::format(", and again in {}", text::count_of(repeats[at], "later cycle"));
    if (const std::string_view excuse = clip.motion().keys ? excuse_for(clip, event, title) : ""; !excuse.empty()) {
      finding.severity = Severity::note;
      finding.message += fmt::format("; {}", excuse);
    }
    const bool is_teleport = event.unit == "S" && !event.is_effect;
    if (is_teleport) {
      context.report(finding, finding.subject + ": departure from its pace", clip.frame_count(),
                     [&](std::size_t frame) { return departure(clip, event.joint, frame); });
    } else {
      report_steps(clip, event, std::move(finding), context);
    }
  }
}

}  // namespace

const Rule motion_calibration_frame{
    .id = "motion.calibration-frame",
    .severity = Severity::warning,
    .summary = "Frame 0 is a calibration pose, and the motion jumps or blends out of it.",
    .why =
        "Capture software often puts a T-pose first. It flashes at the start of every loop, and a model that is "
        "trained on the clip learns it.",
    .fix =
        "Drop the frames before the last one that the finding names. If the target needs frame 0, as Second Life does, "
        "turn this rule off.",
    .details =
        "Two cases are reported. In a jump, a joint's step from frame 0 to frame 1 exceeds `max_turn` or `max_move`, "
        "and is over `isolation` times as large as each of the next three steps. In a blend, the whole body rushes out "
        "of the pose of frame 0 within six frames. `motion.pop` and the rules on feet then ignore those frames.",
    .options = {&max_turn, &max_move, &isolation, &judges_details},
    .checks = {on<check_calibration_frame>()}};

const Rule motion_pop{
    .id = "motion.pop",
    .severity = Severity::warning,
    .summary = "A joint turns or moves, or a morph weight changes, implausibly far at once.",
    .why = "Swapped markers, a joint that the solver flipped, and a bad splice between takes all play as a twitch.",
    .fix = "Re-solve or smooth the frames named, or raise the limits for a clip that is meant to snap.",
    .details =
        "A step is a joint's turn or move from one frame to the next. It is sudden if it is over `isolation` times the "
        "second largest of the four steps around it. For example, in turns of 2°, 3°, 60°, 2° and 3°, the 60° is a "
        "pop. In a clip that stores every frame, such as BVH, there are five kinds of pop. (1) A sudden step over "
        "`max_turn` or `max_move`. (2) Two turns over `max_turn` that undo each other. Both kinds are measured over "
        "one frame, and over a thirtieth of a second. (3) A turn of over 15° that moves the end of a limb by "
        "`max_snap`, and either stands alone or, in a clip of over 45 fps, is faster than 1,900°/s. (4) A step of the "
        "root that differs by `max_snap` from the steps around it. (5) A leap of over 7.5° out of smooth motion and "
        "straight back. Pops that follow repeated frames are one finding. A keyed clip, such as glTF or FBX, is judged "
        "more "
        "leniently, and eased moves and STEP keys are not pops. There a turn is a pop if it stands alone and is a "
        "third over the limit, if it comes straight back, or if it exceeds 150°. A move must be four times the limit. "
        "A joint that is scaled to nothing does not pop, a prop or the arm in a strike is a note, and a pop that comes "
        "again in each cycle is one finding. "
        "Turns are true angles between local rotations, so an Euler angle that wraps from 179° to -179° is not a pop. "
        "Under 24 fps, the limits grow in proportion to the frame time. A morph weight pops when it jumps and the next "
        "frame undoes the jump, unless the target is a blink or part of a flipbook, in which each frame has a target "
        "of its own.",
    .options = {&max_turn, &max_move, &isolation, &max_snap, &judges_details, &max_weight_step},
    .checks = {on<check_pop>(), on<check_weight_pops>()}};

}  // namespace animaudit::checks
