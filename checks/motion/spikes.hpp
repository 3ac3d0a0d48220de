#pragma once

// Finds the small pops that only their shape gives away.

#include "checks/motion/judged.hpp"

namespace animaudit::checks {

/// The frames in which a joint leaps out of smooth motion by `least` degrees or more, and comes straight back.
/// The leap is `factor` times any unevenness around it.
std::vector<Event> spikes(const motion::Clip& clip, double least, double factor, const Context& context);

}  // namespace animaudit::checks
