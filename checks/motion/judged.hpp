#pragma once

// What the rules on a joint's steps share.

#include "checks/context.hpp"
#include "checks/motion/events.hpp"

namespace animaudit::checks {

inline constexpr Option judges_details{
    .key = "details", .type = OptionType::flag, .fallback = 0, .doc = "Also judge fingers, toes and the face."};

inline bool is_judged(const motion::Clip& clip, std::size_t joint, const Context& context) {
  return !clip.joints()[joint].is_helper && (!clip.anatomy().is_detail[joint] || context.flag(judges_details));
}

/// Under film rate, honest motion takes large steps; above it, a glitch is no smaller for being brief.
inline double slow_rate_allowance(const motion::Clip& clip) { return std::max(1.0, 24 / clip.fps()); }

/// Merges `more` and adds those that are no nearer than `margin` frames to an event that is there. A fault that shows
/// in two ways is told once, in the first.
void add_further_events(std::vector<Event>& events, std::vector<Event> more, std::size_t margin);

}  // namespace animaudit::checks
