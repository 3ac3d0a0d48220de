#pragma once

// What animators key on purpose, and would be a pop in a capture.

#include "checks/motion/events.hpp"

namespace animaudit::checks {

/// Whether the joint is scaled to nothing on either side of the step, so that nobody sees it jump.
bool happens_unseen(const motion::Clip& clip, const Event& event);

/// Why a pop may be meant. Empty if nothing says so. `title` has the names of the clip and of its file.
std::string_view excuse_for(const motion::Clip& clip, const Event& event, std::string_view title);

/// A clip that repeats one cycle has its pop in each. This takes the later ones out, and returns for each event that is
/// left how often it comes again.
std::vector<std::size_t> fold_repeats(std::vector<Event>& events);

}  // namespace animaudit::checks
