#pragma once

// Each arm is planned alone, and is moved to clear its shoulder or to size its swing. That can part a hand from what it
// should touch, so this brings it back.

#include "oracles/gesture/arm_fit.hpp"

namespace animaudit::gesture {

struct PlannedArm {
  Limb limb;
  Surroundings around;
  ArmTake take;
  Plan plan;
};

/// By side. An arm is planned again if its hand strays from the mouth, or from the other hand, while the filmed one is
/// there. Hands meet where both can reach.
void keep_touches(std::array<std::optional<PlannedArm>, 2>& arms, const Figure& figure);

}  // namespace animaudit::gesture
