// Whether each clip comes in as it was authored to.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "checks/rules.hpp"
#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/roughness.hpp"

namespace animaudit::checks {
namespace {

constexpr Option fade_frames{.key = "max_frames",
                             .unit = "frames",
                             .fallback = 2,
                             .doc = "How many frames longer or shorter than authored a fade may be."};
constexpr Option fade_share{
    .key = "max_share",
    .unit = "%",
    .fallback = 10,
    .doc = "The same limit as a share of the authored time. A fade is reported only if it exceeds both."};

constexpr Option fade_weight{
    .key = "max_weight", .fallback = 0.03, .max = 1, .doc = "How far a weight may be from the authored easing."};
constexpr Option fade_jump{.key = "max_jump",
                           .unit = "S",
                           .fallback = 0.02,
                           .doc =
                               "How far a joint may jump where an inertialised clip takes over. S is the skeleton's "
                               "size: its longest path, hand to foot."};

/// From the last frame at 0, for each rise that never falls back: to the first frame at 1, or, if a change of state
/// began it and it never gets there, to that state's last frame.
std::vector<FrameRange> whole_fades(const trace::Trace& trace, trace::Word clip) {
  constexpr double nearly = 1e-5;
  std::vector<FrameRange> fades;
  std::optional<std::size_t> start;
  double last = 0;
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    const double weight = trace.blend_weight(frame, clip);
    const bool ends_state = frame + 1 == trace.frames.size() || trace.state(frame + 1) != trace.state(frame);
    if (weight < std::exchange(last, weight) - nearly) start.reset();
    if (weight <= nearly) start = frame;
    const bool has_stalled =
        start && ends_state && *start > 0 && frame > *start + 1 && trace.state(*start - 1) != trace.state(*start + 1);
    if (start && (weight >= 1 - nearly || has_stalled)) fades.push_back({*std::exchange(start, std::nullopt), frame});
  }
  return fades;
}

/// The largest miss of the easing, if the fade began at the likeliest moment within a frame of its first.
void hold_to_easing(const trace::Trace& trace, trace::Word clip, FrameRange frames, const trace::Fade& fade,
                    Context& context) {
  constexpr int starts_tried = 8;
  double least = HUGE_VAL;
  for (int start = -starts_tried; start <= starts_tried; ++start) {
    const double began =
        trace.gameplay.ticks[frames.first].time + static_cast<double>(start) / starts_tried / trace.header.rate;
    double miss = 0;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
      miss = std::max(miss, std::abs(trace.blend_weight(frame, clip) -
                                     fade.weight_at((trace.gameplay.ticks[frame].time - began) / fade.seconds)));
    least = std::min(least, miss);
  }
  if (least > context.number(fade_weight))
    context.report({.message = fmt::format("the weight of {} is up to {} off its authored easing, {}", trace.text(clip),
                                           text::figure(least), fade.easing),
                    .subject = trace.text(clip) + "/easing",
                    .line = trace.gameplay.line_of(frames.first),
                    .frames = frames,
                    .measured = least,
                    .limit = context.number(fade_weight)});
}

void hold_to_inertia(const trace::Trace& trace, const std::string& clip, FrameRange frames, Context& context) {
  Finding finding{.subject = clip, .line = trace.gameplay.line_of(frames.first), .frames = frames};
  if (static_cast<double>(frames.count() - 1) > context.number(fade_frames)) {
    finding.message =
        fmt::format("{} is cross-faded over {} frames, and is authored to take over at once by inertialisation", clip,
                    frames.count() - 1);
    return context.report(std::move(finding));
  }
  const auto* poses = context.beside<motion::Clip>();
  if (poses == nullptr) return context.qualify("without poses, an inertialised fade is judged only by its weights");
  const motion::Path root = motion::path_of(*poses, 0);
  finding.limit = context.number(fade_jump);
  finding.unit = "S";
  for (std::size_t j = 1; j < poses->joints().size(); ++j) {
    const double jump = motion::snap(motion::difference(motion::path_of(*poses, j), root), frames.first + 1);
    if (jump <= finding.limit || jump <= finding.measured) continue;
    finding.measured = jump;
    finding.message = fmt::format("{} jumps {} S where {} takes over, which is authored to ease in by inertialisation",
                                  poses->joints()[j].name, text::figure(jump), clip);
  }
  if (finding.measured) context.report(std::move(finding));
}

void check_fades(const trace::Trace& trace, Context& context) {
  const std::vector<std::string>& words = trace.gameplay.words;
  const std::vector<trace::Transition> transitions = trace.transitions();
  bool has_fade = false;
  for (const auto& [clip, authoring] : trace.header.fades) {
    const double authored = authoring.seconds;
    const auto word = static_cast<trace::Word>(std::find(words.begin(), words.end(), clip) - words.begin());
    for (const FrameRange& fade : word < words.size() ? whole_fades(trace, word) : std::vector<FrameRange>{}) {
      const auto next = std::partition_point(transitions.begin(), transitions.end(),
                                             [&](const auto& each) { return each.frame <= fade.first + 1; });
      if (next != transitions.end() && next->frame <= fade.last && next->interrupts) continue;
      if (authoring.is_inertialised) {
        has_fade = true;
        hold_to_inertia(trace, clip, fade, context);
        continue;
      }
      const bool is_finished = trace.blend_weight(fade.last, word) > 0.9999;
      const double seconds = trace.gameplay.ticks[fade.last].time - trace.gameplay.ticks[fade.first].time;
      const double limit = std::max((context.number(fade_frames) + 0.01) / trace.header.rate,
                                    authored * context.number(fade_share) / 100);
      if (!is_finished && seconds <= authored + limit) continue;
      has_fade = true;
      if (std::abs(seconds - authored) <= limit && !authoring.easing.empty() && authored > 0)
        hold_to_easing(trace, word, fade, authoring, context);
      if (std::abs(seconds - authored) > limit)
        context.report({.message = fmt::format("{} {} {} s, and is authored at {} s", clip,
                                               is_finished ? "fades in over" : "has not faded in after",
                                               text::figure(seconds), authored),
                        .subject = clip,
                        .line = trace.gameplay.line_of(fade.first),
                        .frames = fade,
                        .measured = std::abs(seconds - authored),
                        .limit = limit,
                        .unit = "s"});
    }
  }
  if (!has_fade)
    context.skip(trace.header.fades.empty() ? "no fades are declared" : "no declared fade runs to its end");
}

}  // namespace

const Rule blend_fade{.id = "blend.fade",
                      .summary = "A fade that was not interrupted does not take its authored time or shape.",
                      .why = "A fade that is counted in frames, or cut short, feels different on every machine.",
                      .fix = "Advance the fade by the frame's time, or correct `fades` in the trace's header.",
                      .details =
                          "A fade also fails if a change of state began it and its weight has still not reached 1 "
                          "after the authored time. An inertialised transition has no cross-fade: it must switch the "
                          "weights at once, and the pose must not jump when it does.",
                      .options = {&fade_frames, &fade_share, &fade_weight, &fade_jump},
                      .checks = {on<check_fades>()}};

}  // namespace animaudit::checks
