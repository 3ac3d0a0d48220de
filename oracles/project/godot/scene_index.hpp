#pragma once

// Finds the scenes in which a Godot clip plays, and their skeletons.

#include "oracles/project/engine/engine.hpp"

namespace animaudit::godot {

std::unique_ptr<engine::SceneIndex> index_scenes(const engine::Game& game);

}  // namespace animaudit::godot
