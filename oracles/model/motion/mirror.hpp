#pragma once

#include "oracles/model/motion/motion.hpp"

namespace animaudit::motion {

/// The motion as a mirror shows it, in which each joint of one side has the name of its twin on the other.
Motion mirrored(const Motion& motion);

}  // namespace animaudit::motion
