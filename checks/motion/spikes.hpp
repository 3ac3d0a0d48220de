#pragma once

// Finds the small pops that only their shape gives away.

#include "checks/motion/judged.hpp"

namespace animaudit::checks {

/// The frames in which a joint leaps out of smooth motion by `least` degrees or more, and comes straight back.
std::vector<Event> spikes(const motion::Clip& clip, double least, double isolation, const Context& context);

}  // namespace animaudit::checks
