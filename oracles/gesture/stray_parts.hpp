#pragma once

// What a group map moves that it should not, and what it leaves behind.

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

namespace animaudit::gesture {

/// The forearms and hands, by their names, whose drawing neither arm moves.
std::vector<std::uint32_t> parts_left_behind(const rive::Artboard& artboard, const GroupMap& groups);

/// What is shown under `trunk` and is no part of the figure that has these limbs: it lies far to one side of them, or
/// it fills the artboard.
std::vector<std::uint32_t> scenery_under(const rive::Artboard& artboard, std::uint32_t trunk,
                                         const std::vector<std::uint32_t>& limbs);

}  // namespace animaudit::gesture
