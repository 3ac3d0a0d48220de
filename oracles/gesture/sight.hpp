#pragma once

// Where on its artboard a character can be seen, and so how far a part may go.

#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {

/// What a later one holds of an earlier one belongs to the earlier.
inline constexpr std::array roles_from_the_hands{"forearm_left", "forearm_right", "arm_left",
                                                 "arm_right",    "head",          "body"};

/// A clipping shape that no role moves, such as a frame around a portrait.
struct Mask {
  std::uint32_t clipped = 0;
  rive::Bounds bounds;
};

std::vector<Mask> still_masks(const Rig& rig);
rive::Bounds window_under(const std::vector<Mask>& masks, const rive::Artboard& artboard, std::uint32_t drawable);

/// The box in which any of a role's drawing shows: the artboard, less what a mask that stands still cuts off.
rive::Bounds window_of(const Rig& rig, const std::string& role);

}  // namespace animaudit::gesture
