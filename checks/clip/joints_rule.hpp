#pragma once

// The joints and sockets that a clip is declared to have.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule clip_joints;

}  // namespace animaudit::checks
