#pragma once

// Gathers the frames that pass a limit into findings.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "checks/context.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::checks {

/// A limit passed by a joint over consecutive frames.
struct Event {
  std::size_t joint = 0;
  FrameRange frames;
  std::size_t worst_frame = 0;
  double measured = 0;
  double limit = 0;
  std::string_view unit;
  /// Of two events that coincide, the one that is a cause is named before the one that is its effect.
  bool is_effect = false;
  std::size_t other_joints = 0;
  /// After `merge`: the events that this one stands for, itself among them.
  std::vector<Event> members;
  /// How many frames each of its steps spans.
  std::size_t stride = 1;
};

/// The event of `joint` over `frames`, at the frame where `value` is largest.
template <class Value>
Event peak_of(std::size_t joint, FrameRange frames, double limit, std::string_view unit, Value value) {
  Event event{joint, frames, frames.first, value(frames.first), limit, unit};
  for (std::size_t frame = frames.first + 1; frame <= frames.last; ++frame) {
    const double here = value(frame);
    if (here <= event.measured) continue;
    event.measured = here;
    event.worst_frame = frame;
  }
  return event;
}

/// Events that overlap or touch are one thing to a viewer: they become the worst of them, over all their frames.
std::vector<Event> merge(std::vector<Event> events);

/// Each joint's share in a merged event.
Parts parts_of(const motion::Motion& motion, const Event& event);

/// "JOINT `what` (limit L)", with the other joints counted. `what` has a `{}` for the measured value and its unit.
Finding finding_of(const motion::Clip& clip, const Event& event, std::string_view what);

/// Reports a finding on an event that an Activity measured, with what `measure` gives for each of its steps.
void report_activity(const motion::Clip& clip, const Event& event, Finding finding, std::string_view what,
                     const std::function<double(const motion::Activity&, std::size_t step)>& measure, Context& context);

/// A value with its unit, spaced as is usual for that unit.
std::string quantity(double value, std::string_view unit);

/// A length that is given in S, and then in centimetres or else in the file's units: "0.05 S (11 cm)".
std::string length_in_words(const motion::Clip& clip, double sizes);

}  // namespace animaudit::checks
