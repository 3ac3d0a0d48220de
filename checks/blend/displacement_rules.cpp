#include "checks/blend/displacement_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "checks/trace/frame_faults.hpp"
#include "oracles/io/text.hpp"

// Who moves the character, and that presentation does not.
namespace animaudit::checks {
namespace {

using motion::Vec3;
using trace::Tick;
using trace::Trace;

bool is_correction(const Trace& trace, std::size_t frame, trace::Word owner) {
  const auto layers = trace.layers(frame);
  return trace.text(owner) == "foot-lock" || trace.text(owner) == "corrective" ||
         std::any_of(layers.begin(), layers.end(), [&](const trace::Layer& layer) {
           return trace.kinds[layer.kind].name == owner &&
                  trace.kinds[layer.kind].role >= trace::LayerKind::Role::corrective;
         });
}

void check_owner(const Trace& trace, Context& context) {
  FrameFaults faults(trace.gameplay, context);
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    const std::string& state = trace.state(frame);
    const char* due = trace.header.owner_of(state);
    const auto applied = trace.displacements(frame);
    if (due == nullptr) {
      faults.add(frame, state, fmt::format("the hybrid policy names no owner for the state {}", text::quoted(state)));
    } else if (applied.size() > 1) {
      faults.add(frame, state,
                 fmt::format("in {}, both {} and {} move the character; only {} may, once", state,
                             trace.text(applied[0].owner), trace.text(applied[1].owner), due));
    } else if (!applied.empty() && is_correction(trace, frame, applied[0].owner)) {
      faults.add(frame, state,
                 fmt::format("in {}, {} moves the character, and a correction is never an owner", state,
                             trace.text(applied[0].owner)));
    } else if (!applied.empty() && trace.text(applied[0].owner) != due) {
      faults.add(
          frame, state,
          fmt::format("in {}, {} moves the character, and the owner is {}", state, trace.text(applied[0].owner), due));
    }
  }
}

constexpr Option position_slack{
    .key = "position_tolerance",
    .unit = "m",
    .fallback = 0.001,
    .doc = "How far a position may be from the previous one plus the frame's displacement."};
constexpr Option max_adrift{.key = "max_drift",
                            .unit = "S",
                            .fallback = 0.1,
                            .doc =
                                "How much the offset between the rendered root and the position may change from what "
                                "it is in the first frame. S is the skeleton's size: its longest path, hand to foot."};

void check_drift(const Trace& trace, const motion::Clip& clip, Context& context) {
  const std::vector<Tick>& ticks = trace.gameplay.ticks;
  const auto offset = [&](std::size_t frame) {
    const Vec3 apart = clip.position(0, frame) - ticks[frame].position;
    return Vec3{apart.x, 0, apart.z} * (1 / clip.size());
  };
  // The first offset may be fixed in the world, or turn with the character in an engine of either handedness.
  const auto drift = [&](std::size_t frame) {
    double least = length(offset(frame) - offset(0));
    for (const double hand : {1.0, -1.0})
      least = std::min(
          least, length(offset(frame) -
                        rotate(motion::about_axis(1, hand * (ticks[frame].facing - ticks[0].facing)), offset(0))));
    return least;
  };
  const double limit = context.number(max_adrift);
  for (const FrameRange& run : runs_where(0, ticks.size(), [&](std::size_t frame) { return drift(frame) > limit; }))
    context.report(finding_of(clip, peak_of(0, run, limit, "S", drift),
                              "is rendered {} away from the gameplay position, as when root motion is applied twice"));
}

void check_advance(const Trace& trace, Context& context) {
  const std::vector<Tick>& ticks = trace.gameplay.ticks;
  const double limit = context.number(position_slack);
  FrameFaults faults(trace.gameplay, context);
  for (std::size_t frame = 1; frame < ticks.size(); ++frame) {
    if (trace.follows_gap(frame)) {
      context.qualify("frames are missing, and what moved the character in them is not known");
      continue;
    }
    Vec3 due;
    for (const trace::Displacement& applied : trace.displacements(frame)) due = due + applied.delta;
    const Vec3 moved = ticks[frame].position - ticks[frame - 1].position;
    if (length(moved - due) > limit)
      faults.add(frame, "position", [&] {
        return Finding{.message = fmt::format("the position moves {} m for a displacement of {} m, and ends {} m off",
                                              text::figure(length(moved)), text::figure(length(due)),
                                              text::figure(length(moved - due))),
                       .measured = length(moved - due),
                       .limit = limit,
                       .unit = "m"};
      });
  }
  const auto* clip = context.beside<motion::Clip>();
  clip != nullptr ? check_drift(trace, *clip, context)
                  : context.qualify("it has no poses, so the rendered root was not checked");
}

std::string spelt(const std::vector<double>& numbers) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const double number : numbers) parts.push_back(text::figure(number, 6));
  return "[" + text::join(parts, ", ") + "]";
}

}  // namespace

void report_gameplay_changes(const trace::Gameplay& before, const trace::Gameplay& after, Context& context) {
  constexpr double slack = 1e-4;
  const std::size_t shared = std::min(before.ticks.size(), after.ticks.size());
  std::map<std::string_view, std::size_t> reported;
  for (std::size_t frame = 0; frame < shared; ++frame) {
    const Tick& a = before.ticks[frame];
    const Tick& b = after.ticks[frame];
    const auto hold = [&](std::string_view field, bool is_same, auto spell) {
      if (is_same) return;
      if (reported.try_emplace(field, context.findings().size()).second)
        context.report({.message = fmt::format("the {} first differs at frame {}: {} became {}", field, frame,
                                               spell(before, a), spell(after, b)),
                        .subject = std::string(field),
                        .line = after.line_of(frame),
                        .frames = FrameRange{frame, frame}});
      context.findings()[reported[field]].frames->last = frame;
    };
    for (const auto& [field, member] :
         {std::pair("state", &Tick::state), {"hits", &Tick::hits}, {"cancels", &Tick::cancels}})
      hold(field, before.words[a.*member] == after.words[b.*member],
           [word = member](const auto& side, const Tick& tick) { return text::quoted(side.words[tick.*word]); });
    hold("time", std::abs(a.time - before.ticks[0].time - b.time + after.ticks[0].time) <= 10 * slack,
         [](const auto&, const Tick& tick) { return text::figure(tick.time, 6); });
    hold("position", length(a.position - b.position) <= slack,
         [](const auto&, const Tick& tick) { return spelt({tick.position.x, tick.position.y, tick.position.z}); });
    if (a.may_turn || b.may_turn) continue;
    hold("facing", std::abs(std::remainder(a.facing - b.facing, 360)) <= 100 * slack,
         [](const auto&, const Tick& tick) { return text::figure(tick.facing, 6); });
    hold("collider",
         std::equal(a.collider.begin(), a.collider.end(), b.collider.begin(), b.collider.end(),
                    [](double x, double y) { return std::abs(x - y) <= slack; }),
         [](const auto&, const Tick& tick) { return spelt(tick.collider); });
  }
  if (before.ticks.size() != after.ticks.size())
    context.report(
        {.message = fmt::format("the recording went from {} frames to {}", before.ticks.size(), after.ticks.size()),
         .subject = "frames",
         .frames = FrameRange{shared, shared}});
}

const Rule blend_displacement_owner{
    .id = "blend.displacement-owner",
    .summary = "In one frame, two systems move the character, or one that the trace's policy does not allow.",
    .why = "The character goes further than its gameplay says, and differently at each frame rate.",
    .fix = "Let only the state's owner move the character, and keep foot locking and corrections on the pose.",
    .details =
        "The owner is the one system that may move the character, and the policy in the trace's header decides which "
        "it is. Under `procedural-loco` it is `physics`. Under `root-motion` it is `root-motion`. Under `hybrid` it is "
        "the current state's entry in `owners`.",
    .checks = {on<check_owner>()}};

const Rule blend_double_displacement{
    .id = "blend.double-displacement",
    .summary =
        "The character's position does not advance by the recorded displacement, or the rendered root drifts away from "
        "that position.",
    .why = "Root motion that is extracted and also left in the pose moves the character twice.",
    .fix = "Apply the displacement once, and take it out of the root's track.",
    .options = {&position_slack, &max_adrift},
    .checks = {on<check_advance>()}};

const Rule blend_gameplay{
    .id = "blend.gameplay",
    .summary = "Gameplay differs between a run with presentation off and one with it on.",
    .why = "A blend that lengthens a hit or turns the character makes the game depend on its graphics.",
    .fix = "Drive hits, movement and facing from gameplay time, and never from the blended pose.",
    .details =
        "It runs on a pair of traces with the contract `presentation`. For each of state, hits, cancels, time, "
        "position, facing and collider, it gives the first frame at which the two differ. Facing and collider may "
        "differ while an overlay declares `turns_facing`.",
    .checks = {on_pair<report_gameplay_changes>("presentation")}};

}  // namespace animaudit::checks
