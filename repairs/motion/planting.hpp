#pragma once

// Pins each foot to the place where it is planted.

#include "repairs/motion/ground.hpp"

namespace animaudit::repairs {

/// What takes up the slide.
enum class Planting : std::uint8_t { legs_if_they_can, root_and_legs, root_alone };

/// Returns the frames that changed. Throws Refusal.
FrameRange plant_feet(const Mending& mending, const Ground& ground, FrameRange frames, Planting planting);

}  // namespace animaudit::repairs
