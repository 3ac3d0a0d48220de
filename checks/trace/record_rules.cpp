// Rules on whether a trace is a sound recording.

#include <fmt/core.h>

#include "checks/diagnostics.hpp"
#include "checks/rules.hpp"
#include "checks/trace/frame_faults.hpp"
#include "oracles/io/text.hpp"

// Whether a trace is a whole and useful recording.
namespace animaudit::checks {
namespace {

template <const std::string_view& Kind>
void check_faults(const trace::Faults& faults, Context& context) {
  for (const Diagnostic& fault : faults.all)
    if (fault.kind == Kind) context.report(finding_from(fault));
}

void check_times(const trace::Trace& trace, Context& context) {
  const std::vector<trace::Tick>& ticks = trace.gameplay.ticks;
  FrameFaults faults(trace.gameplay, context);
  for (std::size_t frame = 1; frame < ticks.size(); ++frame)
    if (ticks[frame].time <= ticks[frame - 1].time)
      faults.add(frame, "order",
                 fmt::format("the time goes from {} to {} s", ticks[frame - 1].time, ticks[frame].time));
  if (!context.findings().empty() || ticks.size() < 2) return;
  const double rate = static_cast<double>(ticks.size() - 1) / (ticks.back().time - ticks.front().time);
  if (rate < 0.9 * trace.header.rate)
    return context.report(
        {.message = fmt::format(
             "it is sampled {} times a second and presented {} times, so jitter can hide between its frames",
             text::figure(rate), trace.header.rate),
         .subject = "rate",
         .line = 1,
         .measured = rate,
         .limit = trace.header.rate,
         .unit = "fps"});
  if (rate > 1.5 * trace.header.rate)
    context.report(
        {.message = fmt::format("it is sampled {} times a second and declares {}, so its speeds are misjudged",
                                text::figure(rate), trace.header.rate),
         .subject = "rate",
         .line = 1,
         .severity = Severity::warning});
  for (std::size_t frame = 1; frame < ticks.size(); ++frame)
    if (const double frames = (ticks[frame].time - ticks[frame - 1].time) * trace.header.rate; trace.follows_gap(frame))
      faults.add(frame, "gap", [&] {
        return Finding{.message = fmt::format("{} frames pass in one step", text::figure(frames, 2)),
                       .severity = Severity::warning};
      });
}

}  // namespace

const Rule trace_syntax{.id = "trace.syntax",
                        .explains_damage = true,
                        .summary = "A line of a trace is not JSON, or the trace's header is not valid.",
                        .why =
                            "A trace is a game's recording of its own frames. If the game crashed or never flushed the "
                            "file, the end of the run cannot be checked.",
                        .fix = "Record it again, and close the file before the game exits.",
                        .checks = {on<check_faults<trace::faults::syntax>>()}};

const Rule trace_record{.id = "trace.record",
                        .explains_damage = true,
                        .summary = "A frame lacks a field, time does not advance, or frames were left out.",
                        .why = "A fault that lasts one frame is missed by a recording that skips frames.",
                        .fix = "Write one whole line for every presented frame, at a fixed step.",
                        .details =
                            "It is an error if the mean frame rate is under 90% of the declared one. A single gap is a "
                            "warning, and so is a rate over 150% of the declared one.",
                        .checks = {on<check_faults<trace::faults::field>>(), on<check_times>()}};

}  // namespace animaudit::checks
