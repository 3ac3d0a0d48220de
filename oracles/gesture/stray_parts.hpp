#pragma once

// What a group map moves that it should not, and what it leaves behind.

#include "oracles/formats/rive/scene.hpp"
#include "oracles/gesture/files.hpp"

namespace animaudit::gesture {

/// The forearms and hands, by their names, whose drawing neither arm moves.
std::vector<std::uint32_t> parts_left_behind(const rive::Artboard& artboard, const GroupMap& groups);

/// The bones near the hand that an arm's drawing is bound to, and that the arm does not carry. The drawing is stretched
/// between the two when the arm moves.
std::vector<std::uint32_t> bones_left_behind(const rive::Artboard& artboard, std::uint32_t arm, Point shoulder,
                                             Point hand);

/// Whether the last bone of an arm has drawings other than props, and the art hides them all, as it may to show a hand
/// on a prop.
bool has_hidden_hand(const rive::Artboard& artboard, std::uint32_t arm);

/// What is shown under `trunk` and is no part of the figure that has these limbs: it lies far to one side of them, or
/// it fills the artboard.
std::vector<std::uint32_t> scenery_under(const rive::Artboard& artboard, std::uint32_t trunk,
                                         const std::vector<std::uint32_t>& limbs);

}  // namespace animaudit::gesture
