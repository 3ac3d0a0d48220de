#pragma once

// What moves a node that our evaluator leaves out.

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

/// By id, what else moves each component, so that a Pose is not the whole truth: "constraint", "layout", "joystick",
/// "script" or "data bind".
std::vector<std::vector<std::string_view>> unevaluated_influences(const Artboard& artboard, const Animation* animation);
/// The constraints that are in force, and decide the node's own rotation.
std::vector<std::uint32_t> constraints_turning(const Artboard& artboard, std::uint32_t node);
/// Whether a constraint that is in force takes the node to another.
bool is_placed_by_constraint(const Artboard& artboard, std::uint32_t node);

}  // namespace animaudit::rive
