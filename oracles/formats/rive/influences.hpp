#pragma once

// What moves a node that our evaluator leaves out.

#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {

/// By id, what else moves each component, so that a Pose is not the whole truth: "constraint", "layout", "joystick",
/// "script" or "data bind".
std::vector<std::vector<std::string_view>> unevaluated_influences(const Artboard& artboard, const Animation* animation);
/// By id, whether a constraint that is in force decides the component's own rotation.
std::vector<bool> constrained_nodes(const Artboard& artboard);

}  // namespace animaudit::rive
